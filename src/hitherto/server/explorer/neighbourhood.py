"""The neighbourhoods that the explorer draws. Their size is bounded, whatever the size of the graph."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from hitherto.graph import profiles
from hitherto.graph.entities import EntityLookup
from hitherto.graph.history import events_of
from hitherto.language.text import names
from hitherto.model.errors import NotFoundError
from hitherto.model.graph import ALIAS, BOOKKEEPING, SAME_AS, SELF, Entity, Fact, Kind, Literal
from hitherto.server.explorer.values import EntityDetail, Scene, SceneEdge, SceneNode
from hitherto.store.unit_of_work import Tables

_OVERVIEW = 70
_SETTING = 16
"""How many facts are drawn around a proof, to show where it lies."""
_RIVALS = 4
_MOST_WORDS = 8


def overview(graph: Tables) -> Scene:
    """What is known of the user, and what was learned last."""
    lookup = EntityLookup(graph)
    own = graph.neighbourhood.around(lookup.with_duplicates([SELF]), _OVERVIEW // 4)
    return _scene(graph, lookup, _distinct(own + graph.neighbourhood.latest(_OVERVIEW))[:_OVERVIEW])


def scene_of(graph: Tables, facts: Collection[str], entities: Collection[str], *, around: bool) -> Scene:
    """These facts and entities and, if `around`, some of the facts within two steps of them."""
    lookup = EntityLookup(graph)
    chosen = [fact for fact in graph.facts.get(facts) if fact.triple.relation not in BOOKKEEPING]
    most, visited = len(chosen) + _SETTING, set[str]()
    if around:
        rivals = [rival for fact in chosen[:_SETTING] for rival in _rivals(graph, lookup, fact)]
        chosen = _distinct(chosen + rivals)[:most]
    for _ring in range(2 if around else 0):
        ends = [*entities, *(end for fact in chosen for end in fact.triple.nodes)]
        centres = [id for id in dict.fromkeys(map(lookup.survivor, ends)) if id not in visited]
        room = most - len(chosen)
        for centre in centres[:room]:
            chosen += graph.neighbourhood.around(lookup.with_duplicates([centre]), room // len(centres) + 1)
        chosen, visited = _distinct(chosen)[:most], visited.union(centres)
    return _scene(graph, lookup, chosen, entities)


def _rivals(graph: Tables, lookup: EntityLookup, fact: Fact) -> Iterator[Fact]:
    """What may have held before or after it, so that the slider has the change to show."""
    for end in fact.triple.nodes:
        for other in graph.neighbourhood.around(lookup.with_duplicates([end]), _RIVALS, fact.triple.relation):
            if other.valid_until or fact.valid_until:
                yield other


def taught_by(graph: Tables, messages: Collection[str]) -> list[str]:
    """The ids of the last so many facts that the messages state."""
    sources = sorted(graph.sources.within(messages), key=lambda source: source.seq)
    return list(dict.fromkeys(source.fact for source in sources if source.fact))[-_OVERVIEW:]


def dossier(graph: Tables, id: str, relation: str | None, limit: int) -> EntityDetail:
    lookup = EntityLookup(graph)
    group = lookup.with_duplicates([id])
    if not graph.nodes.get(group[:1]):
        raise NotFoundError("That entity is not in the memory. It may have been forgotten.")
    facts = graph.neighbourhood.around(group, limit, relation)
    revised = graph.neighbourhood.last_revised(group, limit + 1)
    versions = graph.scans.versions(revised[:limit]) + graph.scans.versions_leaving(group, [SAME_AS])
    scene = _scene(graph, lookup, facts, group[:1])
    aliases = (fact.triple.object for fact in graph.facts.leaving(group, [ALIAS]) if not fact.valid_until)
    return EntityDetail(
        entity=scene.figures[0],
        aliases=[alias.text for alias in aliases if isinstance(alias, Literal)],
        merged=list(map(_figure, graph.names.entities(group[1:]).values())),
        relations=graph.neighbourhood.counts(group),
        scene=scene,
        evidence=profiles.evidence(graph, facts),
        events=events_of(graph, lookup, versions),
        has_earlier_events=len(revised) > limit,
    )


def find(graph: Tables, text: str, limit: int) -> list[SceneNode]:
    """The entities whose names have words that start with those of `text`. With none, the latest."""
    if words := names.words(text)[:_MOST_WORDS]:
        ids = graph.neighbourhood.named_like(words, limit) or graph.neighbourhood.named_like(
            [names.key(text)], limit
        )
    else:
        ids = [] if text.strip() else graph.scans.ids(Kind.ENTITY)[::-1][:limit]
    lookup = EntityLookup(graph)
    found = [*(lookup.find(text) if words else ()), *lookup.get(ids).values()]
    return [_figure(entity) for entity in dict.fromkeys(found) if not entity.closed][:limit]


def _scene(graph: Tables, lookup: EntityLookup, facts: Sequence[Fact], entities: Iterable[str] = ()) -> Scene:
    links = [
        SceneEdge(
            statement,
            lookup.survivor(fact.triple.subject),
            lookup.survivor(fact.triple.object) if isinstance(fact.triple.object, str) else None,
        )
        for fact, statement in zip(facts, lookup.statements(facts), strict=True)
    ]
    ends = (end for link in links for end in (link.subject, link.object) if end)
    ids = list(dict.fromkeys([*map(lookup.survivor, entities), *ends]))
    named, nodes = lookup.get(ids), graph.nodes.get(ids)
    # An exact write may make an entity with no name.
    figures = [
        _figure(named[id])
        if id in named
        else SceneNode(id, nodes[id].iri or f"unnamed {nodes[id].kind}", None)
        for id in ids
        if id in nodes
    ]
    return Scene(figures, links, graph.transaction.at)


def _figure(entity: Entity) -> SceneNode:
    return SceneNode(entity.id, entity.name, entity.type)


def _distinct(facts: Iterable[Fact]) -> list[Fact]:
    return list({fact.id: fact for fact in facts}.values())
