"""The engine gets only what the grammar allows, and names and text stay what they are."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hitherto import HithertoError, Memory, QueryError
from hitherto.query.cypher.scripts import Scripts

CORPUS = Path(__file__).with_name("corpus")
QUERIES = [
    re.findall(r"\w+|\s+|.", line)
    for name in ("reads.cypher", "writes.cypher")
    for line in (CORPUS / name).read_text(encoding="utf-8").splitlines()
    if not line.startswith("//") and "$" not in line
]
DANGERS = [
    "LOAD CSV FROM 'file:///x' AS row",
    "`LOAD` `CSV`",
    "CALL db.cdc.enable()",
    "FORMAT CSV",
    "EXPLAIN",
]
PIECES = [
    *DANGERS,
    "CREATE (x)",
    "SET n.x = 1",
    "DELETE n",
    *"`'\"\\;()[]{}|.,:*",
    "//",
    "/*",
    "*/",
    "\n",
    "\r",
    " ",
]
AWKWARD = st.sampled_from(
    [*PIECES, "id", "name", "title", "type", "Node", "_ ", "year", "$p0", "[1]", "null"]
)
TEXTS = st.lists(AWKWARD | st.characters(codec="utf-8", exclude_characters="\0"), max_size=6).map("".join)
NAMES = TEXTS.filter(lambda name: name.strip() and not name.startswith("@") and name != "name")

examples = settings(deadline=None, derandomize=True, database=None)


@st.composite
def mutants(draw):
    """A query of the corpus, with a few pieces put in, taken out or borrowed from another."""
    tokens = list(draw(st.sampled_from(QUERIES)))
    for _ in range(draw(st.integers(0, 2))):
        place = draw(st.integers(0, len(tokens)))
        piece = draw(st.sampled_from(PIECES) | st.sampled_from(draw(st.sampled_from(QUERIES))))
        tokens[place : place + draw(st.integers(0, 1))] = [piece]
    return "".join(tokens)


@pytest.fixture(scope="module")
def memory():
    with Memory(":memory:") as memory:
        memory.cypher((CORPUS / "graph.cypher").read_text(encoding="utf-8"), write=True)
        yield memory


@settings(examples, max_examples=600)
@given(mutants() | TEXTS)
def test_the_engine_is_never_sent_a_file_a_procedure_or_an_unannounced_write(text):
    try:
        statements = Scripts().prepare(text, {}).queries
    except QueryError:
        return
    for statement in statements:
        bare = re.sub("`(?:[^`]|``)*`", "", statement.text)
        assert not re.search(r"\b(LOAD|FORMAT|EXPLAIN|YIELD)\b|CALL \w|[;\"`\\]|//|/\*", bare)
        assert statement.writes == bool(re.search(r"\b(CREATE|MERGE|SET|REMOVE|DELETE)\b", bare))


@settings(examples, max_examples=200)
@given(mutants())
def test_without_leave_to_write_nothing_changes_and_nothing_crashes(memory, text):
    everything = "MATCH (n) OPTIONAL MATCH (n)-[r]->() RETURN n, r"
    before = memory.cypher(everything).rows
    try:
        memory.cypher(text)
    except HithertoError as error:
        assert not re.search("crashed|engine failed", str(error))

    assert memory.cypher(everything).rows == before


@settings(examples, max_examples=60)
@given(label=NAMES, type=NAMES, key=NAMES, variable=NAMES, text=TEXTS)
def test_any_name_and_any_text_come_back_as_they_were_written(memory, label, type, key, variable, text):
    a, b, c, n = ("`" + name.replace("`", "``") + "`" for name in (label, type, key, variable))
    literal = "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
    pattern = f"({n}:Probe:{a} {{{c}: {literal}}})-[edge_:{b} {{{c}: $text}}]->(:Probe)"
    memory.cypher(f"CREATE {pattern}", {"text": text}, write=True)

    found = memory.cypher(
        f"MATCH {pattern} RETURN {n}, $label IN labels({n}), type(edge_), keys(edge_), {n}[$key + '']",
        {"text": text, "key": key, "label": label},
    )
    memory.cypher("MATCH (n:Probe) DETACH DELETE n", write=True)

    [[node, *rest]] = found.rows
    assert (found.columns[0], set(node["labels"]), node["properties"]) == (
        variable,
        {"Probe", label},
        {key: text},
    )
    assert rest == [True, type, [key], text]


@pytest.mark.parametrize(
    "clause", ["LOAD CSV", "`LOAD` `CSV`", "lOaD/**/cSv WITH HEADERS", "WITH 1 AS x LOAD CSV"]
)
def test_a_file_cant_be_read(memory, tmp_path, clause):
    (file := tmp_path / "private.csv").write_text("a\nb\n")

    with pytest.raises(QueryError, match=r"can't read files|Expected a clause"):
        memory.cypher(f"{clause} FROM $url AS row RETURN row", {"url": file.as_uri()}, write=True)
