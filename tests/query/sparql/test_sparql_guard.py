"""What a SPARQL query can't do. The only address in these queries is that of a server of our own."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pyoxigraph as ox
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hitherto import Memory, QueryError
from hitherto.query.sparql import guard
from hitherto.query.sparql.engine import Engine, Request
from hitherto.query.sparql.tokens import tokens
from launchers import LOOPBACK

repeatable = settings(max_examples=300, derandomize=True, deadline=None, database=None)


class Listener(HTTPServer):
    calls = 0

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.calls += 1
            self.rfile.read(int(self.headers.get("content-length", 0)))
            self.send_error(404)

        do_POST = do_GET

        def log_message(self, *arguments):
            pass


@pytest.fixture(scope="module")
def listener():
    with Listener((LOOPBACK, 0), Listener.Handler) as server:
        server.url = f"http://{LOOPBACK}:{server.server_port}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def memory():
    with Memory(":memory:") as opened:
        yield opened


def in_any_case(word: str):
    return st.tuples(*(st.sampled_from((letter, letter.upper())) for letter in word)).map("".join)


GAPS = st.sampled_from(("", " ", "\n", "\t", "#>'\"\n", " # service {\r"))
TARGETS = st.sampled_from(("<URL>", "m:b", ":b", ":", "<b>"))
SILENT = st.sampled_from(("", "SILENT", "silent "))
# Each is valid before SERVICE, and most would lead a lexer to take it for part of a string or a name.
BEFORE = st.sampled_from(
    (
        "",
        "FILTER(1<2)",
        "FILTER(1<2||'>'!='')",
        "FILTER(1<2)#>\n",
        "OPTIONAL{?s ?p 1}.",
        "BIND('''a'b''' AS ?x)",
        'BIND("\\\\" AS ?x)',
        "OPTIONAL{?s ?p :a\\#}",
        "OPTIONAL{?s ?p :a\\'}",
    )
)
DECOYS = st.sampled_from(("", "PREFIX SERVICEm: <URL>", "PREFIX SERqVICEm: <URL>", "PREFIX loqadm: <URL>"))


@st.composite
def reaching_out(draw) -> str:
    head = f"BASE <URL> PREFIX m: <URL> PREFIX : <URL> {draw(DECOYS)} "
    call = f"{draw(GAPS)}{draw(SILENT)}{draw(GAPS)}{draw(TARGETS)}{draw(GAPS)}"
    service = f"{{{draw(BEFORE)}{draw(in_any_case('service'))}{call}{{?a ?b ?c}} #'\n}}"
    forms = (
        f"SELECT * {service}",
        f"ASK {{ FILTER NOT EXISTS {service} }}",
        f"INSERT {{ :a :b ?c }} WHERE {service}",
        f"INSERT DATA {{}};{draw(GAPS)}{draw(in_any_case('load'))}{call}",
    )
    return head + draw(st.sampled_from(forms))


def run(text: str):
    engine = Engine()
    return (engine.change if guard.is_update(text) else engine.rows)(Request(text), {})[0]


def test_the_engine_alone_would_reach_the_listener(listener):
    """Without this, the listener's silence in the tests below would prove nothing."""
    listener.calls = 0
    with suppress(OSError, RuntimeError):
        list(ox.Store().query(f"PREFIX m: <{listener.url}> SELECT * {{ SERVICEm:b {{ ?s ?p ?o }} }}"))
    with suppress(OSError, RuntimeError):
        ox.Store().update(f"LOAD <{listener.url}>")

    assert listener.calls == 2


@repeatable
@given(reaching_out())
def test_service_and_load_are_refused_however_they_are_written(listener, text):
    listener.calls = 0
    with pytest.raises(QueryError):
        run(text.replace("URL", listener.url))

    assert listener.calls == 0


@repeatable
@given(st.sampled_from(("service", "load")).flatmap(in_any_case), st.text("ab_1", max_size=2))
def test_the_same_words_are_fine_in_names_strings_and_comments(word, tail):
    name = word + tail
    result = run(
        f"""PREFIX {name}: <x:{name}/> # {word} <x:y>
        SELECT ?{name} {{ VALUES ?{name} {{ {name}:{name} "{word} <x:y> {{}}" '\\\\u0053{word}' }} }}"""
    )

    assert result.rows == [[f"x:{name}/{name}"], [f"{word} <x:y> {{}}"], [f"\\u0053{word}"]]


WORDS = ("SELECT * ", "ASK", "INSERT DATA", "DELETE WHERE", "GRAPH", "PREFIX ", "FILTER", "SERVICE", "LOAD")
PIECES = (*WORDS, "?s", "<x:a>", "<<", ">>", '"""', "\\u0053", *" :{}()'\"\\#\n.;1é")


@repeatable
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_either_run_or_refused_in_one_line(text):
    assert all(text.startswith(token.text, token.start) for token in tokens(text))
    try:
        run(text)
    except QueryError as error:
        assert len(str(error).splitlines()) == 1


def test_service_and_load_are_named_in_the_refusal(memory, listener):
    with pytest.raises(QueryError, match="SERVICE is not allowed"):
        memory.sparql(f"SELECT * {{ \\u0053ERVICE <{listener.url}> {{ }} }}")
    with pytest.raises(QueryError, match="hitherto import"):
        memory.sparql(f"LOAD <{listener.url}>", write=True)


def test_from_and_using_name_graphs_and_fetch_nothing(memory, listener, tmp_path):
    listener.calls = 0
    (file := tmp_path / "private.ttl").write_text("<x:a> <x:b> <x:c> .")
    for iri in (listener.url, file.as_uri()):
        either = "{ { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }"
        assert memory.sparql(f"SELECT * FROM <{iri}> FROM NAMED <{iri}> {either}").rows == []
        assert memory.sparql(f"DESCRIBE <{iri}>").rows == []
        copied = memory.sparql(f"INSERT {{ ?s ?p ?o }} USING <{iri}> WHERE {either}", write=True)
        assert copied.note == "Nothing was changed."

    assert listener.calls == 0


def test_a_query_that_runs_away_or_crashes_is_an_error_and_the_memory_lives_on(memory):
    numbers = " ".join(map(str, range(100)))
    product = " ".join(f"VALUES ?{name} {{ {numbers} }}" for name in "abcdef")
    deep = "(" * 50_000 + "1" + ")" * 50_000
    for query, timeout, cause in [
        (f"SELECT (COUNT(*) AS ?n) {{ {product} }}", 0.5, "stopped"),
        (f"SELECT ?a {{ {product} }}", 60, "100,000 rows|stopped at"),
        (f"ASK {{ FILTER{deep} }}", 60, "nests brackets"),
        # To a lexer all of these brackets are inside an IRI.
        (f"ASK {{ FILTER(1<{deep}&&2>1) }}", 60, "crashed"),
    ]:
        with pytest.raises(QueryError, match=cause):
            memory.sparql(query, timeout=timeout)
        assert memory.sparql("ASK {}").rows == [[True]]
