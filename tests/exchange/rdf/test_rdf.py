"""RDF files in and out."""

import json
import zipfile
from itertools import count

import pyoxigraph as ox
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from hitherto import InputError, Memory

XSD = "http://www.w3.org/2001/XMLSchema#"
GUIDE = r'''
@prefix schema: <http://schema.org/> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix : <#> .
<> a schema:HowTo, :Guide ; schema:name "Deploying"@en, "Déployer"@fr ; schema:step ( :build [ :n 0.90 ] ) ;
   schema:dateCreated "2025-08-17T00:00:00+00:00"^^xsd:dateTime ; :seeAlso <../other.ttl#step> .
:build schema:position "01"^^xsd:int ; schema:text """Two "lines",
and a \\ too.""" ; <https://schema.org/name> "" ; a "no class" .
'''


def canonical(quads) -> set[ox.Quad]:
    dataset = ox.Dataset(quads)
    dataset.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
    return set(dataset)


def exported(memory, path) -> set[ox.Quad]:
    memory.export(path)
    return canonical(ox.parse(path=path))


@pytest.mark.parametrize("suffix", ["ttl", "trig", "nq", "nt", "jsonld"])
def test_turtle_comes_back_as_the_same_graph(memory, tmp_path, suffix):
    (source := tmp_path / "guide.ttl").write_text(GUIDE, encoding="utf-8")
    original = canonical(ox.parse(path=source, base_iri=source.as_uri()))

    assert memory.import_(source).facts == len(original)
    assert memory.import_(source).known == len(original)
    assert exported(memory, tmp_path / f"out.{suffix}") == original


IRIS = st.sampled_from(
    [
        *(
            f"http://schema.org/{term}"
            for term in ("name", "Person", "Place", "homeLocation", "alternateName", "")
        ),
        *(f"http://www.w3.org/1999/02/22-rdf-syntax-ns#{term}" for term in ("type", "reifies", "subject")),
        *(
            f"urn:hitherto:{term}"
            for term in ("rel:name", "rel:%40label", "rel:LIVES_IN", "label:Person", "term")
        ),
        *(f"http://example.org/{path}" for path in ("a", "b#name", "é/", "%00", "@alias", "a.", "-")),
        "http://www.w3.org/2002/07/owl#sameAs",
        "https://schema.org/name",
    ]
).map(ox.NamedNode)
TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=5)
DATATYPES = st.sampled_from(
    [XSD + name for name in ("int", "decimal", "double", "boolean", "dateTime", "list", "")]
)
LITERALS = st.one_of(
    TEXTS.map(ox.Literal),
    st.builds(
        ox.Literal, TEXTS, language=st.just("en-gb"), direction=st.sampled_from([None, ox.BaseDirection.RTL])
    ),
    st.builds(
        ox.Literal,
        st.sampled_from(["1", "01", "+1", "1.0", "1e0", "NaN", "x", "2025-01-01T00:00:00.0+00:00"]),
        datatype=DATATYPES.map(ox.NamedNode) | IRIS,
    ),
)
NODES = IRIS | st.sampled_from("xyz").map(ox.BlankNode)
OBJECTS = NODES | LITERALS | st.builds(ox.Triple, NODES, IRIS, IRIS | LITERALS)
DATASETS = st.sets(st.builds(ox.Quad, NODES, IRIS, OBJECTS, st.none() | NODES), min_size=1, max_size=12)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(DATASETS)
def test_any_dataset_that_is_imported_comes_back_unchanged(tmp_path_factory, quads):
    folder = tmp_path_factory.mktemp("dataset")
    ox.serialize(quads, folder / "in.nq")
    with Memory(":memory:") as memory:
        memory.import_(folder / "in.nq")

        assert exported(memory, folder / "out.trig") == canonical(quads)


def test_inserted_literals_keep_their_spelling(memory, tmp_path):
    data = ':a :b 0.90, 0.9, "05"^^xsd:int ; :c [ :d 1.0E0 ] . GRAPH :g { :a :b +1 {| :e 1.50 |} }'
    head = f"PREFIX : <x:> PREFIX xsd: <{XSD}>"
    memory.sparql(f"{head} INSERT DATA {{ {data} . :z :b 01 }} ; INSERT DATA {{ :y :b 02 }}", write=True)

    written = ox.parse(f"{head} {data} :z :b 01 . :y :b 02 .", ox.RdfFormat.TRIG)
    assert exported(memory, tmp_path / "out.nq") == canonical(written)


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("suffix", "format"), [("trig", "trig"), ("ttl", "turtle"), ("jsonld", "json-ld")])
@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # rdflib's, about its own classes
def test_a_learned_memory_is_read_by_an_rdf_11_tool_and_by_another_memory(
    memory, tell, tmp_path, suffix, format
):
    tell("I live in Porto.", ("I", "lives in", "Porto"), at="2025-01-05", session="one")
    tell("I moved to Graz.", ("I", "lives in", "Graz"), at="2025-03-01", session="two")
    tell("I don't like kale.", {"subject": "I", "relation": "likes", "object": "kale", "negated": True})
    original = exported(memory, path := tmp_path / f"memory.{suffix}")

    homes = "SELECT ?name { ?me <http://schema.org/homeLocation>/<http://schema.org/name> ?name }"
    dataset = rdflib.Dataset()
    dataset.parse(path, format=format)
    assert [str(row.name) for row in dataset.default_graph.query(homes)] == ["Graz"]
    assert memory.import_(path).facts == 0
    with Memory(":memory:") as other:
        other.import_(path)
        assert exported(other, tmp_path / f"again.{suffix}") == original
        assert other.recall("Where do I live?").answers == ["Graz"]
        assert other.recall("Where do I live?", as_of="2025-02-01").support == ["I live in Porto."]

        other.remember("I moved to Oslo.")
        other.forget(session="one")
        other.import_(path)
        assert other.recall("Where do I live?").answers == ["Oslo"]
        assert other.recall("Where do I live?", as_of="2025-02-01").answers == []


def test_what_was_forgotten_stays_out_of_a_repeated_import(memory, tmp_path):
    (path := tmp_path / "people.ttl").write_text("@prefix : <x:> . :Orla :knows :Zebedee, :Fenn .")
    memory.import_(path)
    memory.forget("Zebedee")

    again = memory.import_(path)
    assert (again.facts, again.known, again.forgotten) == (0, 1, 1)


def test_each_file_has_its_own_base_and_blank_nodes(memory, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "memory.zip", "w") as archive:
        for name in ("a.ttl", "b c.ttl"):
            archive.writestr(name, "<#step> <x:next> _:b .")
    memory.import_(path)

    assert memory.sparql(
        "SELECT (COUNT(DISTINCT ?s) AS ?n) (COUNT(DISTINCT ?o) AS ?m) { ?s ?p ?o }"
    ).rows == [[2, 2]]


@pytest.mark.sqlite_only
def test_the_format_is_told_from_the_content(memory, tmp_path):
    numbers = count()
    for format, text in [
        ("turtle", "\ufeff# Notes\r\nPREFIX : <x:>\r\n:g { :a :b N }"),
        ("n-quads", '<x:a> <x:b> "N" <x:g> .\n'),
        ("json-ld", json.dumps({"@context": {"@vocab": "x:"}, "@id": "x:a", "b": "N"}, indent=1)),
    ]:
        (path := tmp_path / "download.txt").write_bytes(
            text.replace(" N", " 1").replace('"N"', f'"{next(numbers)}"').encode()
        )
        result = memory.import_(path)
        assert (result.formats, result.facts) == ([format], 1)


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.ttl", "<x:a> <x:b> 1 .\n<x:a> <x:b> .", "line 2"),
        ("a.ttl", '<x:a> <x:b> 1, "\\u0000" .', "NUL"),
        ("a.ttl", "<x:a> <x:b> " + "<<( <x:a> <x:b> " * 50_000 + "1" + " )>>" * 50_000 + ".", "nests"),
        ("a.jsonld", '{"x:a":' * 50_000 + "1" + "}" * 50_000, "nests"),
        ("a.jsonld", '{"@context": "https://example.org/context", "name": "x"}', "fetches nothing"),
        ("a.jsonld", '{"name": "x"}', "no triples"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_named_and_nothing_of_it_comes_in(memory, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        memory.import_(tmp_path / name)

    assert memory.stats().facts == 0


@pytest.mark.sqlite_only
def test_json_ld_refuses_triple_terms_rather_than_drop_them(memory, tmp_path):
    memory.sparql("INSERT DATA { <x:a> <x:b> <x:c> {| <x:d> 1 |} }", write=True)

    with pytest.raises(InputError, match=r"\.trig"):
        memory.export(tmp_path / "out.jsonld")
