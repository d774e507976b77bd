"""The reference MCP memory server's `memory.jsonl`: entities with observations, and relations by name."""

from collections.abc import Iterator

from hitherto.exchange.chats import Json, each_object
from hitherto.exchange.files import File
from hitherto.exchange.format import Reader
from hitherto.exchange.records import GraphFact, GraphNode, Memo, Record, key
from hitherto.language.lexicon.phrases import upper_name
from hitherto.language.lexicon.relations import Effect, default_lexicon
from hitherto.model.errors import InputError
from hitherto.model.graph import ENTITY_LABEL

_NAME = "mcp-memory"


def _read(file: File) -> Iterator[Record]:
    """Two passes, since a file that was edited or joined may have a relation before its entities."""
    named: set[str] = set()

    def entity(where: str, line: Json) -> Iterator[Record]:
        if line["type"] == "entity":
            yield from _entity(where, line)
            named.add(line["name"])
        elif line["type"] != "relation":
            raise InputError(f"Its type is {line['type']!r:.40}, and not entity or relation.")

    def relation(where: str, line: Json) -> Iterator[Record]:
        if line.get("type") == "relation":
            if missing := [end for end in (line["from"], line["to"]) if end not in named]:
                raise InputError(f"The file has no entity called {missing[0]!r:.80}.")
            yield _edge(where, line["from"], line["relationType"], line["to"])

    reported = set()
    for record in each_object(file, entity):
        reported.add(record.where)
        yield record
    yield from (record for record in each_object(file, relation) if record.where not in reported)


def _entity(where: str, line: Json) -> Iterator[Record]:
    name, observations = line["name"], line.get("observations") or []
    if not isinstance(name, str):
        raise InputError("It has no name.")
    label = "".join(word[:1].upper() + word[1:] for word in line["entityType"].replace("_", " ").split())
    yield GraphNode(where, key(_NAME, name), name, [*filter(None, [label]), ENTITY_LABEL], by_name=True)
    for number, observation in enumerate(
        [observations] if isinstance(observations, str) else observations, 1
    ):
        # "Speaks Spanish" says nothing without the name, by which `forget` must find it too.
        arguments = {"text": f"{name}: {observation}", "learn": False, "metadata": {"source": _NAME}}
        at = f"{where}, observation {number}"
        yield Memo(at, key(_NAME, name, observation), arguments)


def _edge(where: str, source: str, phrase: str, target: str) -> GraphFact:
    """Its relations are free phrases. Under the lexicon's names, questions can find them."""
    sense = default_lexicon().given(phrase)
    if sense.effect is Effect.ENDS:
        return GraphFact(where, key(_NAME, source), upper_name(phrase), key(_NAME, target))
    if sense.converse:
        source, target = target, source
    return GraphFact(where, key(_NAME, source), sense.relation.name, key(_NAME, target))


READER = Reader(
    _NAME,
    lambda file: any(
        "type" in each and ("entityType" in each or "relationType" in each) for each in file.sample
    ),
    _read,
)
