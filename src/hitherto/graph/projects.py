"""A memory as one project sees it: without what was said in the sessions of others."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from hitherto.model.graph import Fact, Kind, Node, Source
from hitherto.store.unit_of_work import Tables

PROJECT = "project"
"""In a message's or a session's metadata."""
PINNED = "pinned"
"""A field of a session's node: the ids of the messages that the user asked to have remembered."""

# Where someone lives holds in every project. What they use, own or work on does not.
PERSONAL = frozenset(
    """WORKS_AT WORKS_AS WORKS_FROM MANAGED_BY LIVES_IN LIVES_AT BORN_IN COMES_FROM STUDIED_AT SPEAKS LIKES
    DISLIKES PREFERS ALLERGIC_TO MARRIED_TO HAS_AGE HAS_BIRTHDAY HAS_HOBBY HAS_HUSBAND HAS_WIFE HAS_PARTNER
    HAS_CHILD HAS_SON HAS_DAUGHTER HAS_MOTHER HAS_FATHER HAS_SIBLING HAS_SISTER HAS_BROTHER HAS_PET HAS_DOG
    HAS_CAT""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Project:
    sessions: Sequence[Node]
    elsewhere: Collection[str]
    """The names of other projects' sessions. One with no project is seen from all."""
    shared: Collection[str]
    """The ids of the messages there that were pinned, and so are no chatter."""

    @classmethod
    def named(cls, graph: Tables, name: str) -> Project:
        filed = [node for node in graph.nodes.of_kind(Kind.SESSION) if project_of(node) is not None]
        others = [node for node in filed if project_of(node) != name]
        own = [node for node in filed if project_of(node) == name]
        return cls(own, {node.session or "" for node in others}, set(_pinned(others)))

    @property
    def pinned(self) -> list[str]:
        return _pinned(self.sessions)

    def last_session(self, graph: Tables) -> str | None:
        shown = [node.session or "" for node in self.sessions if not node.metadata.get("archived")]
        return graph.nodes.last_spoken_in(shown)

    def out_of_sight(self, graph: Tables, facts: Iterable[Fact], sources: Sequence[Source]) -> set[str]:
        """The ids of the facts that were stated only in other projects, and bear only on those."""
        messages = graph.nodes.get({each.message for each in sources if each.message})
        hidden = {id for id, node in messages.items() if node.session in self.elsewhere} - set(self.shared)
        only_there = {each.triple for each in sources} - {
            each.triple for each in sources if each.message not in hidden
        }
        local = {triple for triple in only_there if triple.relation not in PERSONAL}
        return {fact.id for fact in facts if fact.triple in local}


def project_of(session: Node) -> str | None:
    name = session.metadata.get("metadata", {}).get(PROJECT)
    return name if isinstance(name, str) else None


def _pinned(sessions: Iterable[Node]) -> list[str]:
    return [id for node in sessions for id in node.metadata.get(PINNED, ())]
