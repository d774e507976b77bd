"""Entities with their types and values: read, searched, and followed along their edges."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from math import log

from hitherto.graph.entities import EntityLookup
from hitherto.language.text import names
from hitherto.language.text.terms import terms
from hitherto.model.graph import ALIAS, ENTITY_LABEL, LABEL, Entity, Fact, Kind, Literal, Node, Source
from hitherto.model.literals import value_of
from hitherto.model.results.core import Statement
from hitherto.model.results.knowledge import DESCRIPTION, Evidence, Profile
from hitherto.store.unit_of_work import Tables

_NAME_WEIGHT = 3
_TITLED = ("WORKS_AS", "IS_A")


def profiles(graph: Tables, ids: Collection[str]) -> list[Profile]:
    """In the order given, and each survivor of a merge once."""
    lookup = EntityLookup(graph)
    entities = {entity.id: entity for entity in lookup.get(ids).values()}
    group = lookup.with_duplicates(entities)
    facts: defaultdict[str, list[Fact]] = defaultdict(list)
    for fact in graph.facts.leaving(group, [LABEL, ALIAS]) + graph.facts.leaving(group):
        if not fact.negated and fact.holds_at(graph.transaction.at):
            facts[lookup.survivor(fact.triple.subject)].append(fact)
    nodes = graph.nodes.get(entities)
    return [_profile(entity, nodes[id], facts[id]) for id, entity in entities.items()]


def _profile(entity: Entity, node: Node, facts: Iterable[Fact]) -> Profile:
    values: defaultdict[str, list[Literal]] = defaultdict(list)
    # A survivor's own value comes last, and so wins over its duplicates'.
    for fact in sorted(facts, key=lambda fact: fact.triple.subject == entity.id):
        if isinstance(fact.triple.object, Literal):
            values[fact.triple.relation].append(fact.triple.object)
    labels = [entity.type, *(label.text for label in values.pop(LABEL, ()))]
    type, subtype, *_ = [
        *(each for each in dict.fromkeys(labels) if each not in (None, ENTITY_LABEL)),
        None,
        None,
    ]
    aliases = list(dict.fromkeys(alias.text for alias in values.pop(ALIAS, ())))
    description = values.pop(DESCRIPTION)[-1].text if DESCRIPTION in values else None
    attributes = {name: value_of(each[-1]) for name, each in values.items()}
    return Profile(entity.id, entity.name, type, node.at, subtype, description, aliases, attributes)


def every_profile(graph: Tables) -> list[Profile]:
    named = graph.names.entities(ids := graph.scans.ids(Kind.ENTITY))
    return profiles(graph, [id for id in ids if id in named and not named[id].closed])


def matching(graph: Tables, query: str, memories: Sequence[str]) -> list[Profile]:
    """Those whose own words match the query, best first, then those that its `memories` mention."""
    everyone, wanted = every_profile(graph), set(terms(query))
    hits = {each.id: _hits(each, wanted) for each in everyone}
    holders = Counter(term for found in hits.values() for term in found)

    def score(profile: Profile) -> tuple[float, int]:
        found = hits[profile.id].items()
        return -sum(weight * log(1 + len(everyone) / holders[term]) for term, weight in found), len(
            profile.name
        )

    by_words = sorted((each for each in everyone if hits[each.id]), key=score)
    by_meaning = profiles(graph, [entity for memory in memories for entity in graph.mentions.of(memory)])
    return list({each.id: each for each in (*by_words, *by_meaning)}.values())


def _hits(profile: Profile, wanted: set[str]) -> dict[str, int]:
    told = (profile.type, profile.subtype, profile.description, *profile.attributes.values())
    in_values = wanted.intersection(terms(" ".join(str(each) for each in told if each is not None)))
    in_names = wanted.intersection(terms(" ".join((profile.name, *profile.aliases))))
    return dict.fromkeys(in_values, 1) | dict.fromkeys(in_names, _NAME_WEIGHT)


def related(graph: Tables, id: str, relations: Collection[str] | None, depth: int) -> list[Profile]:
    """The entities within `depth` current edges, in either direction, the nearest first."""
    lookup = EntityLookup(graph)
    seen, frontier = {id: None}, [id]
    while frontier and (depth := depth - 1) >= 0:
        group = lookup.with_duplicates(frontier)
        ends = dict.fromkeys(
            lookup.survivor(end)
            for fact in graph.facts.leaving(group, relations) + graph.facts.reaching(group, relations)
            if not fact.negated and fact.holds_at(graph.transaction.at)
            for end in fact.triple.nodes
        )
        frontier = [end for end in ends if end not in seen]
        seen |= ends
    return profiles(graph, list(seen)[1:])


def evidence(graph: Tables, facts: Sequence[Fact]) -> list[Evidence]:
    """What each fact rests on, in the order said. One that was written exactly rests on that write."""
    sources = graph.sources.about(fact.triple for fact in facts)
    messages = graph.nodes.get({source.message for source in sources if source.message})
    statements = dict(zip((fact.id for fact in facts), EntityLookup(graph).statements(facts), strict=True))
    found = []
    for source in sources:
        if source.fact in statements:
            said = messages.get(source.message or "")
            found.append(_evidence(statements[source.fact], source, said))
    sourced = {source.fact for source in sources}
    found += [
        Evidence(statements[fact.id], "denied" if fact.negated else "holds", fact.recorded_at, fact.origin)
        for fact in facts
        if fact.id not in sourced and fact.recorded_at
    ]
    return sorted(found, key=lambda each: each.at)


def _evidence(fact: Statement, source: Source, said: Node | None) -> Evidence:
    bare = Evidence(fact, source.stance.value, source.said_at, source.origin)
    if said is None:
        return bare
    sentence = said.text[slice(*source.span)] if said.text and source.span else None
    return replace(bare, message_id=said.id, session_id=said.session, speaker=said.speaker, sentence=sentence)


def title_holders(graph: Tables, lookup: EntityLookup, title: str) -> list[Entity]:
    """Whom "the CFO" means: those who have, or once had, that title as a fact or as an attribute."""
    posts = lookup.with_duplicates(entity.id for entity in lookup.called(title))
    held = graph.facts.reaching(posts, _TITLED) + [
        fact
        for fact in graph.scans.titles()
        if isinstance(fact.triple.object, Literal) and names.same(fact.triple.object.text, title)
    ]
    return list(lookup.get([fact.triple.subject for fact in held if not fact.negated]).values())
