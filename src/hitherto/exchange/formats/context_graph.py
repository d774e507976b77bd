"""The fixtures of create-context-graph: entities by label, relationships, documents and decision traces."""

from collections.abc import Callable, Iterator
from functools import partial

from hitherto.exchange.chats import Json, each_object, guarded
from hitherto.exchange.format import Reader
from hitherto.exchange.records import GraphFact, GraphNode, Memo, PastTrace, Record, Records, key, spelling
from hitherto.model.errors import InputError
from hitherto.model.literals import literal
from hitherto.model.results.sessions import DOCUMENT

_NAME = "context-graph"
_STEP = ("thought", "action", "observation")


class _Fixture:
    def __init__(self, domain: object) -> None:
        self._domain = domain
        self._nodes: set[str] = set()

    def entity(self, label: str, where: str, entity: Json) -> Iterator[Record]:
        if (node := self._node(label, entity["name"])) in self._nodes:
            raise InputError(f"An earlier {label} has the same name, so edges could not tell them apart.")
        self._nodes.add(node)
        yield GraphNode(where, node, entity["name"], [label])
        for name, value in entity.items():
            if name != "name" and value is not None:
                yield GraphFact(f"{where}, {name}", node, name, literal(value), replaces=True)

    def relationship(self, where: str, edge: Json) -> Iterator[Record]:
        source, target = (
            self._end(edge[f"{end}_label"], edge[f"{end}_name"]) for end in ("source", "target")
        )
        yield GraphFact(where, source, edge["type"], target)

    def document(self, where: str, document: Json) -> Iterator[Record]:
        # The graph is given whole, so a document is there to be found, and not to be learned from.
        about = {name: value for name, value in document.items() if name != "content"}
        arguments = {"text": document["content"], "role": DOCUMENT, "metadata": {"source": _NAME, **about}}
        yield Memo(where, self._key(document), arguments | {"learn": False})

    def trace(self, where: str, trace: Json) -> Iterator[Record]:
        steps = [{part: step.get(part) for part in _STEP} for step in trace.get("steps") or ()]
        yield PastTrace(where, self._key(trace), trace["task"], steps, trace.get("outcome"))

    def _end(self, label: str, name: str | None) -> str:
        if (node := self._node(label, name)) not in self._nodes:
            raise InputError(f"The file has no {label} called {name!r:.80}.")
        return node

    def _node(self, label: str, name: object) -> str:
        if not isinstance(name, str):
            raise InputError(f"It gives no name for its {label}.")
        return self._key(label, spelling(name))

    def _key(self, *parts: object) -> str:
        return key(_NAME, self._domain, *parts)


def _fixture(_: str, whole: Json, name: str) -> Iterator[Record]:
    fixture = _Fixture(whole.get("domain"))
    parts: tuple[tuple[str, Callable[[str, Json], Records], list[Json] | None], ...] = (
        *((label, partial(fixture.entity, label), listed) for label, listed in whole["entities"].items()),
        ("relationship", fixture.relationship, whole.get("relationships")),
        ("document", fixture.document, whole.get("documents")),
        ("trace", fixture.trace, whole.get("traces")),
    )
    for part, read, listed in parts:
        for number, record in enumerate(listed or (), 1):
            yield from guarded(read, f"{name}, {part} {number}", record)


READER = Reader(
    _NAME,
    lambda file: any(
        isinstance(each.get("entities"), dict) and "relationships" in each for each in file.sample
    ),
    lambda file: each_object(file, partial(_fixture, name=file.name)),
)
