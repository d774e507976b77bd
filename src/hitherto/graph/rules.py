"""Read rules and preferences back from their nodes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from hitherto.language.text.terms import content_terms, folded
from hitherto.model.graph import Kind, Node
from hitherto.model.results.core import Recollection
from hitherto.model.results.knowledge import Preference, Rule
from hitherto.store.unit_of_work import Tables

REPLACED_BY = "replaced_by"
LIFTS = "lifts"
"""Marks a sentence that ended a rule and set none. It is kept so that the rules can be worked out again."""


def rules(graph: Tables, *, replaced: bool = False) -> list[Rule]:
    """Oldest first."""
    found = (as_rule(node) for node in graph.nodes.of_kind(Kind.RULE) if LIFTS not in node.metadata)
    return [rule for rule in found if replaced or not rule.replaced_by]


def as_rule(node: Node) -> Rule:
    return Rule(node.id, node.text or "", node.at, node.speaker, node.parent, node.metadata.get(REPLACED_BY))


def preferences(graph: Tables, category: str | None = None) -> list[Preference]:
    """Oldest first."""
    found = map(as_preference, graph.nodes.of_kind(Kind.PREFERENCE))
    return [each for each in found if category is None or folded(each.category) == folded(category)]


def as_preference(node: Node) -> Preference:
    field = node.metadata.get
    return Preference(node.id, field("category", ""), node.text or "", node.at, field("context"))


def filed_under(query: str, among: Iterable[Preference]) -> list[str]:
    """The ids of the preferences whose category or context has a word of the query."""
    wanted = set(content_terms(query))
    return [
        each.id
        for each in among
        if wanted.intersection(content_terms(f"{each.category} {each.context or ''}"))
    ]


def with_fallen_rules(graph: Tables, memories: Sequence[Recollection]) -> list[Recollection]:
    """Mark as outdated each memory that lays down a rule which has been replaced."""
    said = graph.nodes.below([each.id for each in memories if each.kind == Kind.MESSAGE])
    added = graph.nodes.get([each.id for each in memories if each.kind == Kind.RULE]).values()
    fallen = {rule.parent or rule.id for rule in (*said, *added) if REPLACED_BY in rule.metadata}
    return [replace(each, outdated=True) if each.id in fallen else each for each in memories]
