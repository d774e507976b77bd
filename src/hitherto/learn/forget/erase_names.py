"""Take back the names that only erased text gave to entities that stay.

A name is a fact without sources, so it doesn't go with "My name is Alex" as other facts would.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from hitherto.graph.entities import EntityLookup
from hitherto.learn import indexing
from hitherto.learn.forget.mentions import written
from hitherto.model.graph import ALIAS, NAME, Fact, Literal
from hitherto.store.unit_of_work import Tables


def erase_unsaid_names(graph: Tables, entities: Collection[str], erased: Sequence[str]) -> None:
    lookup = EntityLookup(graph)
    latest: defaultdict[str, dict[str, Fact]] = defaultdict(dict)
    for fact in graph.scans.versions_leaving(entities, (NAME, ALIAS)):
        latest[fact.triple.subject][fact.id] = fact
    for entity, by_id in latest.items():
        oldest, *later = by_id.values()  # Its facts still need a name, so the first one stays.
        if doubtful := [fact for fact in later if _is_in(fact, erased)]:
            nodes = graph.nodes.get(graph.mentions.naming(lookup.with_duplicates([entity]))).values()
            left = [text for node in nodes for text in (node.text, node.speaker) if text]
            if unsaid := {fact.id for fact in doubtful if not _is_in(fact, left)}:
                graph.erasure.facts(unsaid)
                _fall_back(graph, entity, [oldest, *(fact for fact in later if fact.id not in unsaid)])


def _fall_back(graph: Tables, entity: str, kept: Sequence[Fact]) -> None:
    last = [fact for fact in kept if fact.triple.relation == NAME][-1]
    if last.valid_until:
        graph.facts.retract(last.id)
        graph.facts.add(replace(last, valid_until=None))
    graph.erasure.names([entity])
    for name in (_text(fact) for fact in kept if fact is last or fact.triple.relation == ALIAS):
        indexing.add_name(graph, entity, name)


def _is_in(name: Fact, texts: Sequence[str]) -> bool:
    return any(written(_text(name), text) for text in texts)


def _text(name: Fact) -> str:
    target = name.triple.object
    return target.text if isinstance(target, Literal) else target
