"""Gather what a prompt should know from all three memories."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from hitherto.graph import traces
from hitherto.graph.entities import EntityLookup
from hitherto.graph.local_times import in_speakers_zones
from hitherto.graph.projects import PERSONAL, Project
from hitherto.graph.rules import preferences, rules, with_fallen_rules
from hitherto.model.graph import Fact, Kind, Node, Source, Triple
from hitherto.model.results.core import Recalled, Recollection, Statement
from hitherto.model.results.knowledge import Preference
from hitherto.model.results.reasoning import Trace
from hitherto.model.time import View, now
from hitherto.recall.context.render import Material
from hitherto.recall.search.recency import overtaken
from hitherto.store.unit_of_work import Tables

_RECENT_TURNS = 10
_MOST_FACTS = 30
_MOST_SIFTED = 500
"""Of these, many may turn out to be another project's."""
_MOST_PINNED = 20
_MOST_PREFERENCES = 10
_MOST_TRACES = 3


def material(
    graph: Tables, query: str | None, recalled: Recalled | None, session: str | None, project: Project | None
) -> Material:
    found = recalled.memories if recalled else []
    turns = recent_turns(graph, session) if session or not project else []
    if project:
        found = [*found, *_pinned(graph, project)]
        if not turns and (last := project.last_session(graph)):
            turns = recent_turns(graph, last)
    ends = _named(graph, query) or _the_user(graph)
    return _worth_giving(
        graph,
        replace(
            _facts(graph, ends, recalled, project),
            rules=rules(graph)[::-1],
            preferences=_preferences(graph, found),
            memories=[each for each in found if each.kind in (Kind.MESSAGE, Kind.SESSION)],
            turns=with_fallen_rules(graph, turns),
            traces=_traces(graph, found),
        ),
    )


def relevant_material(
    graph: Tables, query: str | None, recalled: Recalled | None, session: str | None, project: Project | None
) -> Material:
    """For a prompt that has the rules and the session's last turns already."""
    if not recalled:
        return Material()
    at_hand = {each.id for each in recent_turns(graph, session)} if session else set()
    found = [each for each in recalled.memories if each.id not in at_hand]
    ids = {each.id for each in found}
    user = _the_user(graph)
    ends = [id for id in _named(graph, query) if id not in user]
    gathered = replace(
        _facts(graph, ends, replace(recalled, memories=found), project),
        rules=rules(graph),
        preferences=[each for each in preferences(graph) if each.id in ids],
        memories=[each for each in found if each.kind in (Kind.MESSAGE, Kind.SESSION)],
        traces=_traces(graph, found),
    )
    return replace(_worth_giving(graph, gathered), rules=[])


def _worth_giving(graph: Tables, gathered: Material) -> Material:
    """Without what feedback has disowned, and the messages that say no more than a rule does."""
    disowned = {id for id, confidence in graph.facts.ratings().items() if not confidence}
    laid_down = {rule.text for rule in gathered.rules}

    def kept(memories: Iterable[Recollection]) -> list[Recollection]:
        return [each for each in memories if each.id not in disowned and each.text.strip() not in laid_down]

    facts = [fact for fact in gathered.facts if fact.confidence]
    worth = replace(
        gathered,
        facts=facts,
        preferences=[each for each in gathered.preferences if each.id not in disowned],
        memories=_without_restatements(graph, kept(gathered.memories), facts),
        turns=kept(gathered.turns),
        traces=[each for each in gathered.traces if each.id not in disowned],
    )
    return _in_local_time(graph, worth)


def _in_local_time(graph: Tables, gathered: Material) -> Material:
    """A model reads a message's "yesterday" against the date beside it, so that must be the speaker's."""
    nodes = graph.nodes.get(
        {each.id for each in (*gathered.memories, *gathered.turns)} | {each.id for each in gathered.traces}
    )
    return replace(
        gathered,
        memories=[replace(each, at=nodes[each.id].local_at) for each in gathered.memories],
        turns=[replace(each, at=nodes[each.id].local_at) for each in gathered.turns],
        traces=[replace(each, started_at=nodes[each.id].local_at) for each in gathered.traces],
    )


def _without_restatements(
    graph: Tables, found: Sequence[Recollection], facts: Sequence[Statement]
) -> list[Recollection]:
    """The text of a structured write says only what its facts do."""
    written = [node.id for node in graph.nodes.get([each.id for each in found]).values() if not node.role]
    sources, given = graph.sources.within(written), {fact.id for fact in facts}
    restating = {each.message for each in sources} - {
        each.message for each in sources if each.fact not in given
    }
    return [each for each in found if each.kind != Kind.MESSAGE or each.id not in restating]


def _preferences(graph: Tables, found: Sequence[Recollection]) -> list[Preference]:
    """Those that bear on the query, then the newest: how someone likes a reply bears on every query."""
    ranks = {each.id: rank for rank, each in enumerate(found)}
    newest_first = preferences(graph)[::-1]
    return sorted(newest_first, key=lambda each: ranks.get(each.id, len(ranks)))[:_MOST_PREFERENCES]


def _traces(graph: Tables, found: Sequence[Recollection]) -> list[Trace]:
    """Failures too, since they show what not to try again. One that is under way has nothing to teach yet."""
    nodes = graph.nodes.get(ids := [each.id for each in found if each.kind == Kind.TRACE])
    finished = [nodes[id] for id in ids if traces.as_trace(nodes[id]).completed_at]
    return traces.with_steps(graph, finished[:_MOST_TRACES])


def _named(graph: Tables, query: str | None) -> list[str]:
    return (
        [entity.id for spot in EntityLookup(graph).spot(query) for entity in spot.entities] if query else []
    )


def _the_user(graph: Tables) -> list[str]:
    return [entity.id for entity in EntityLookup(graph).find("me")]


def _facts(
    graph: Tables, ends: Sequence[str], recalled: Recalled | None, project: Project | None
) -> Material:
    """Those that prove the answer, those of the memories found, then those that touch the `ends`."""
    lookup = EntityLookup(graph)
    proving = recalled.facts if recalled else []
    ranks = {each.id: rank for rank, each in enumerate(recalled.memories if recalled else [])}
    sources = sorted(graph.sources.within(ranks), key=lambda source: ranks[source.message or ""])
    told = {fact.id: fact for fact in graph.facts.get({source.fact for source in sources if source.fact})}
    merged = lookup.with_duplicates(ends)
    moment, most = now(), _MOST_SIFTED if project else _MOST_FACTS
    around = _latest_first(graph.facts.foremost(merged, moment, most))
    if project and not recalled:  # Or the day's work would crowd out who the user is.
        around = _latest_first(graph.facts.foremost(merged, moment, most, PERSONAL)) + around

    facts = [*(told[source.fact] for source in sources if source.fact in told), *around]
    current = list({fact.id: fact for fact in facts if not fact.ended_by(moment)}.values())[:most]
    weighed = [*graph.facts.get({each.id for each in proving}), *current]
    stated = graph.sources.about(fact.triple for fact in weighed)
    hidden = project.out_of_sight(graph, weighed, stated) if project else set()

    shown = {fact.id: fact for fact in weighed if fact.id not in hidden}
    others = [fact.id for fact in current if fact.id in shown][:_MOST_FACTS]
    given = [shown[id] for id in dict.fromkeys([*(each.id for each in proving), *others]) if id in shown]
    last_said = _last_said(graph, stated, {fact.triple for fact in given if not fact.valid_from})
    return Material(
        facts=lookup.statements(in_speakers_zones(graph, given)),
        said_at={fact.id: last_said.get(fact.triple) or fact.recorded_at for fact in given},
    )


def _last_said(graph: Tables, sources: Iterable[Source], triples: set[Triple]) -> dict[Triple, datetime]:
    """In the speaker's zone."""
    last = {
        each.triple: each for each in sorted(sources, key=lambda each: each.said_at) if each.triple in triples
    }
    messages = graph.nodes.get({each.message for each in last.values() if each.message})
    return {
        triple: messages[each.message].local_at if each.message in messages else each.said_at
        for triple, each in last.items()
    }


def recent_turns(graph: Tables, session: str | None) -> list[Recollection]:
    """The last messages, newest first."""
    latest = [node for node in graph.nodes.latest_messages(session, _RECENT_TURNS) if node.role and node.text]
    shelved = set() if session else _archived(graph, {node.session for node in latest if node.session})
    return _openings(graph, [node for node in latest if node.session not in shelved])


def _pinned(graph: Tables, project: Project) -> list[Recollection]:
    kept = (node for node in graph.nodes.get(project.pinned).values() if node.text)
    newest = sorted(kept, key=lambda node: node.at, reverse=True)[:_MOST_PINNED]
    return with_fallen_rules(graph, _openings(graph, newest))


def _openings(graph: Tables, nodes: Sequence[Node]) -> list[Recollection]:
    """Of a long message only the opening is shown, so only that is checked for being out of date."""
    openings = {passage.node: passage for passage in reversed(graph.passages.of([node.id for node in nodes]))}
    stale = {passage.node for passage in overtaken(graph, openings.values(), View())}
    return [
        Recollection(
            each.id,
            each.text or "",
            each.at,
            each.speaker or each.role,
            each.session,
            each.kind,
            0,
            each.id in stale,
        )
        for each in nodes
    ]


def _latest_first(facts: list[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: (fact.confidence, fact.recorded_at), reverse=True)


def _archived(graph: Tables, sessions: Iterable[str]) -> set[str]:
    return {
        name for name in sessions if (node := graph.nodes.session(name)) and node.metadata.get("archived")
    }
