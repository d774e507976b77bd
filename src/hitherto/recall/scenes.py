"""Neighbourhoods of a bounded size, whatever the size of the graph."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from hitherto.language import names
from hitherto.model.errors import NotFoundError
from hitherto.model.graph import ALIAS, BOOKKEEPING, SAME_AS, SELF, Entity, Fact, Kind, Literal
from hitherto.model.scene import Dossier, Figure, Link, Scene
from hitherto.recall import profiles
from hitherto.recall.entities import Directory
from hitherto.recall.history import events_of
from hitherto.store.graph import Graph

_OVERVIEW = 70
_SETTING = 16
"""How many facts are drawn around a proof, to show where it lies."""
_RIVALS = 4
_MOST_WORDS = 8


def overview(graph: Graph) -> Scene:
    """What is known of the user, and what was learned last."""
    directory = Directory(graph)
    own = graph.vicinity.around(directory.with_duplicates([SELF]), _OVERVIEW // 4)
    return _scene(graph, directory, _distinct(own + graph.vicinity.latest(_OVERVIEW))[:_OVERVIEW])


def scene_of(graph: Graph, facts: Collection[str], entities: Collection[str], *, around: bool) -> Scene:
    """These facts and entities and, if `around`, some of the facts within two steps of them."""
    directory = Directory(graph)
    chosen = [fact for fact in graph.facts.get(facts) if fact.triple.relation not in BOOKKEEPING]
    most, visited = len(chosen) + _SETTING, set[str]()
    if around:
        rivals = [rival for fact in chosen[:_SETTING] for rival in _rivals(graph, directory, fact)]
        chosen = _distinct(chosen + rivals)[:most]
    for _ring in range(2 if around else 0):
        ends = [*entities, *(end for fact in chosen for end in fact.triple.nodes)]
        centres = [id for id in dict.fromkeys(map(directory.survivor, ends)) if id not in visited]
        room = most - len(chosen)
        for centre in centres[:room]:
            chosen += graph.vicinity.around(directory.with_duplicates([centre]), room // len(centres) + 1)
        chosen, visited = _distinct(chosen)[:most], visited.union(centres)
    return _scene(graph, directory, chosen, entities)


def _rivals(graph: Graph, directory: Directory, fact: Fact) -> Iterator[Fact]:
    """What may have held before or after it, so that the slider has the change to show."""
    for end in fact.triple.nodes:
        for other in graph.vicinity.around(directory.with_duplicates([end]), _RIVALS, fact.triple.relation):
            if other.valid_until or fact.valid_until:
                yield other


def taught_by(graph: Graph, messages: Collection[str]) -> list[str]:
    """The ids of the last so many facts that the messages state."""
    sources = sorted(graph.sources.within(messages), key=lambda source: source.seq)
    return list(dict.fromkeys(source.fact for source in sources if source.fact))[-_OVERVIEW:]


def dossier(graph: Graph, id: str, relation: str | None, limit: int) -> Dossier:
    directory = Directory(graph)
    group = directory.with_duplicates([id])
    if not graph.nodes.get(group[:1]):
        raise NotFoundError("That entity is not in the memory. It may have been forgotten.")
    facts = graph.vicinity.around(group, limit, relation)
    revised = graph.vicinity.last_revised(group, limit + 1)
    versions = graph.survey.versions(revised[:limit]) + graph.survey.versions_leaving(group, [SAME_AS])
    scene = _scene(graph, directory, facts, group[:1])
    aliases = (fact.triple.object for fact in graph.facts.leaving(group, [ALIAS]) if not fact.valid_until)
    return Dossier(
        entity=scene.figures[0],
        aliases=[alias.text for alias in aliases if isinstance(alias, Literal)],
        merged=list(map(_figure, graph.names.entities(group[1:]).values())),
        relations=graph.vicinity.counts(group),
        scene=scene,
        evidence=profiles.evidence(graph, facts),
        events=events_of(graph, directory, versions),
        has_earlier_events=len(revised) > limit,
    )


def find(graph: Graph, text: str, limit: int) -> list[Figure]:
    """The entities whose names have words that start with those of `text`. With none, the latest."""
    if words := names.words(text)[:_MOST_WORDS]:
        ids = graph.vicinity.named_like(words, limit) or graph.vicinity.named_like([names.key(text)], limit)
    else:
        ids = [] if text.strip() else graph.survey.ids(Kind.ENTITY)[::-1][:limit]
    directory = Directory(graph)
    found = [*(directory.find(text) if words else ()), *directory.get(ids).values()]
    return [_figure(entity) for entity in dict.fromkeys(found) if not entity.closed][:limit]


def _scene(graph: Graph, directory: Directory, facts: Sequence[Fact], entities: Iterable[str] = ()) -> Scene:
    links = [
        Link(
            statement,
            directory.survivor(fact.triple.subject),
            directory.survivor(fact.triple.object) if isinstance(fact.triple.object, str) else None,
        )
        for fact, statement in zip(facts, directory.statements(facts), strict=True)
    ]
    ends = (end for link in links for end in (link.subject, link.object) if end)
    ids = list(dict.fromkeys([*map(directory.survivor, entities), *ends]))
    named, nodes = directory.get(ids), graph.nodes.get(ids)
    # An exact write may make an entity with no name.
    figures = [
        _figure(named[id]) if id in named else Figure(id, nodes[id].iri or f"unnamed {nodes[id].kind}", None)
        for id in ids
        if id in nodes
    ]
    return Scene(figures, links, graph.transaction.at)


def _figure(entity: Entity) -> Figure:
    return Figure(entity.id, entity.name, entity.type)


def _distinct(facts: Iterable[Fact]) -> list[Fact]:
    return list({fact.id: fact for fact in facts}.values())
