"""The calls that only the explorer's page makes. They are private, and may change with the page."""

from collections.abc import Sequence

from hitherto.graph import profiles
from hitherto.learn.revision.correct import correct
from hitherto.memory.arguments import checks
from hitherto.memory.core import Core
from hitherto.model.errors import InputError
from hitherto.model.results.knowledge import Evidence
from hitherto.query import constraints
from hitherto.server.explorer import neighbourhood
from hitherto.server.explorer.values import EntityDetail, Scene, SceneNode

_MOST = 1_000
_FOUND = 50


class Explorer:
    def __init__(self, core: Core) -> None:
        self._core = core

    def overview(self) -> Scene:
        with self._core.read() as graph:
            return neighbourhood.overview(graph)

    def scene(
        self,
        facts: Sequence[str] = (),
        entities: Sequence[str] = (),
        messages: Sequence[str] = (),
        around: bool = False,
    ) -> Scene:
        with self._core.read() as graph:
            ids = [*_ids(facts, "facts"), *neighbourhood.taught_by(graph, _ids(messages, "messages"))]
            return neighbourhood.scene_of(graph, ids, _ids(entities, "entities"), around=around)

    def evidence(self, facts: Sequence[str]) -> list[Evidence]:
        with self._core.read() as graph:
            return profiles.evidence(graph, graph.facts.get(_ids(facts, "facts")))

    def entity(self, id: str, relation: str | None = None, limit: int = 40) -> EntityDetail:
        _check_size(checks.positive(limit, "limit"))
        with self._core.read() as graph:
            return neighbourhood.dossier(
                graph, checks.name(id, "id"), checks.optional_name(relation, "relation"), limit
            )

    def find(self, text: str = "") -> list[SceneNode]:
        with self._core.read() as graph:
            return neighbourhood.find(graph, checks.string(text, "text", checks.LONGEST_NAME), _FOUND)

    def correct(self, id: str, value: str | None = None, changed: bool = False) -> None:
        value = None if value is None else checks.name(value, "value").strip()
        with self._core.write() as graph:
            correct(graph, checks.name(id, "id"), value, changed=changed)
            constraints.enforce(graph)


def _ids(ids: Sequence[str], argument: str) -> tuple[str, ...]:
    _check_size(len(ids))
    return checks.names(ids, argument)


def _check_size(size: int) -> None:
    if size > _MOST:
        raise InputError(f"The explorer shows up to {_MOST:,} facts at once, not {size:,}.")
