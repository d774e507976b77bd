"""Import an RDF file, whole or not at all."""

import hashlib
import json
from collections.abc import Collection, Iterator, Sequence

import pyoxigraph as ox

from hitherto.exchange.files import File
from hitherto.exchange.records import key
from hitherto.exchange.tally import Tally
from hitherto.model.errors import InputError
from hitherto.model.graph import Kind
from hitherto.query.sparql import annotations, guard, terms
from hitherto.query.sparql.describing import Describer
from hitherto.query.sparql.writing import QuadWriter
from hitherto.store.unit_of_work import Tables

_UNIQUE_LABEL = 24
"""A blank node's label that is this long, and is in the memory already, has come from an export of it."""


def quads(file: File, media_type: str) -> list[ox.Quad]:
    with file.text(newline="") as stream:
        text = stream.read()
    # Graphs in a file that is called Turtle are a common slip, and TriG is Turtle with graphs.
    format = ox.RdfFormat.TRIG if media_type == "text/turtle" else ox.RdfFormat.from_media_type(media_type)
    # The parser's recursion would overflow the stack, and take the process with it.
    if format == ox.RdfFormat.JSON_LD:
        _check_json(text)
    elif text.count("<<") > guard.DEEPEST and guard.is_too_deep(text):
        raise InputError(f"It nests brackets more than {guard.DEEPEST} deep.")
    try:
        parsed = list(ox.parse(text, format, base_iri=file.uri))
    except SyntaxError as error:
        raise InputError(f"{' '.join(error.msg.split()):.300}. Nothing of it was imported.") from None
    if not parsed and format == ox.RdfFormat.JSON_LD and text.strip("[]{} \r\n"):
        raise InputError("It gives no triples. JSON-LD drops each key that its @context doesn't define.")
    return parsed


def write(parsed: Sequence[ox.Quad], graph: Tables, tally: Tally) -> None:
    reading, writer = annotations.read(_relabelled(parsed, graph)), QuadWriter(graph)
    sieve = _Sieve(graph, tally, writer.existing({*reading.plain, *(fact.quad for fact in reading.facts)}))
    reading.plain = [quad for quad in reading.plain if sieve.is_new(quad)]
    reading.facts = [fact for fact in reading.facts if sieve.is_new(fact.quad, fact.id)]
    reading.nodes = [
        each for each in reading.nodes if each[0].kind is Kind.SESSION or sieve.lacks(each[0].id)
    ]
    writer.write(reading)
    for (quad, id), fact in writer.added.items():
        graph.keys.add(_key(quad, id), fact.id)
    tally.counts.update(writer.counts)


class _Sieve:
    """Lets through what is neither here already nor forgotten, and counts the rest."""

    def __init__(self, graph: Tables, tally: Tally, subjects: Collection[str]) -> None:
        self._graph, self._counts = graph, tally.counts
        facts = {
            fact.id for fact in graph.scans.versions_touching(subjects) if fact.triple.subject in subjects
        }
        self._held = {line for each in Describer(graph).facts(facts) for line in each.stated}

    def is_new(self, quad: ox.Quad, id: str | None = None) -> bool:
        versions = self._graph.scans.versions
        if versions([id]) if id else terms.line_of(quad) in self._held:
            self._counts["known"] += 1
        elif (earlier := self._graph.keys.node(_key(quad, id))) and not versions([earlier]):
            self._counts["forgotten"] += 1
        else:
            return True
        return False

    def lacks(self, node: str) -> bool:
        if self._graph.nodes.get([node]):
            self._counts["known"] += 1
        elif self._graph.keys.node(key("rdf", node)):
            self._counts["forgotten"] += 1
        else:
            self._graph.keys.add(key("rdf", node), node)
            return True
        return False


def _key(quad: ox.Quad, id: str | None) -> str:
    return key("rdf", id or str(quad))


def _relabelled(parsed: Sequence[ox.Quad], graph: Tables) -> Iterator[ox.Quad]:
    """Blank nodes get labels that no other file's have, and that this one's will have again."""
    numbers: dict[ox.BlankNode, ox.BlankNode] = {}
    numbered = [
        terms.relabelled(quad, lambda node: numbers.setdefault(node, ox.BlankNode(f"n{len(numbers)}")))
        for quad in parsed
    ]
    if not numbers:
        return iter(parsed)
    digest = hashlib.blake2b("".join(map(str, numbered)).encode(), digest_size=12).hexdigest()
    own = graph.nodes.with_iris([str(node) for node in numbers if len(node.value) >= _UNIQUE_LABEL])
    labels = {
        node: ox.BlankNode(f"b{digest}{n.value}") for node, n in numbers.items() if str(node) not in own
    }
    return (terms.relabelled(quad, lambda node: labels.get(node, node)) for quad in parsed)


def _check_json(text: str) -> None:
    try:
        pending = [(json.loads(text), 0)]
    except RecursionError:
        pending = [(None, guard.DEEPEST + 1)]
    except ValueError as error:
        raise InputError(f"It is not JSON: {error}.") from None
    while pending:
        value, depth = pending.pop()
        if depth > guard.DEEPEST:
            raise InputError(f"It nests brackets more than {guard.DEEPEST} deep.")
        if isinstance(value, dict):
            _refuse_remote(value.get("@context"))
        if isinstance(value, dict | list):
            pending += [(each, depth + 1) for each in (value.values() if isinstance(value, dict) else value)]


def _refuse_remote(context: object) -> None:
    for each in context if isinstance(context, list) else [context]:
        if isinstance(each, str):
            raise InputError(
                f"Its @context is at {each!r:.100}, and an import fetches nothing. Put the context in the "
                'file. For schema.org, {"@vocab": "http://schema.org/"} serves for most files.'
            )
