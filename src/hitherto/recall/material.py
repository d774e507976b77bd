"""Gather what a prompt should know from all three memories."""

from collections.abc import Iterable, Sequence

from hitherto.model.graph import Fact, Kind
from hitherto.model.knowledge import Preference
from hitherto.model.reasoning import Trace
from hitherto.model.results import Recalled, Recollection, Statement
from hitherto.model.time import View, now
from hitherto.recall import traces
from hitherto.recall.context import Material
from hitherto.recall.entities import Directory
from hitherto.recall.outdated import overtaken
from hitherto.recall.rules import preferences, rules, with_fallen_rules
from hitherto.store.graph import Graph

_RECENT_TURNS = 10
_MOST_FACTS = 30
_MOST_PREFERENCES = 10
_MOST_TRACES = 3


def material(graph: Graph, query: str | None, recalled: Recalled | None, session: str | None) -> Material:
    found = recalled.memories if recalled else []
    standing = rules(graph)[::-1]
    ratings = graph.facts.ratings()
    disowned = {id for id, confidence in ratings.items() if not confidence}
    laid_down = {rule.text for rule in standing}

    def worth_giving(memories: Iterable[Recollection]) -> list[Recollection]:
        return [each for each in memories if each.id not in disowned and each.text.strip() not in laid_down]

    facts = [fact for fact in current_facts(graph, query, recalled) if fact.confidence]
    found = _without_restatements(graph, worth_giving(found), facts)
    return Material(
        rules=standing,
        facts=facts,
        preferences=[each for each in _preferences(graph, found) if each.id not in disowned],
        memories=[each for each in found if each.kind in (Kind.MESSAGE, Kind.SESSION)],
        turns=worth_giving(with_fallen_rules(graph, recent_turns(graph, session))),
        traces=_traces(graph, found),
    )


def _without_restatements(
    graph: Graph, found: Sequence[Recollection], facts: Sequence[Statement]
) -> list[Recollection]:
    """The text of a structured write says only what its facts do."""
    written = [node.id for node in graph.nodes.get([each.id for each in found]).values() if not node.role]
    sources, given = graph.sources.within(written), {fact.id for fact in facts}
    restating = {each.message for each in sources} - {
        each.message for each in sources if each.fact not in given
    }
    return [each for each in found if each.kind != Kind.MESSAGE or each.id not in restating]


def _preferences(graph: Graph, found: Sequence[Recollection]) -> list[Preference]:
    """Those that bear on the query, then the newest: how someone likes a reply bears on every query."""
    ranks = {each.id: rank for rank, each in enumerate(found)}
    newest_first = preferences(graph)[::-1]
    return sorted(newest_first, key=lambda each: ranks.get(each.id, len(ranks)))[:_MOST_PREFERENCES]


def _traces(graph: Graph, found: Sequence[Recollection]) -> list[Trace]:
    """Failures too, since they show what not to try again. One that is under way has nothing to teach yet."""
    nodes = graph.nodes.get(ids := [each.id for each in found if each.kind == Kind.TRACE])
    finished = [nodes[id] for id in ids if traces.as_trace(nodes[id]).completed_at]
    return traces.with_steps(graph, finished[:_MOST_TRACES])


def current_facts(graph: Graph, query: str | None, recalled: Recalled | None) -> list[Statement]:
    """Those that prove the answer, those of the memories found, then those of whom the query names."""
    directory = Directory(graph)
    ranks = {each.id: rank for rank, each in enumerate(recalled.memories if recalled else [])}
    sources = sorted(graph.sources.within(ranks), key=lambda source: ranks[source.message or ""])
    told = {fact.id: fact for fact in graph.facts.get({source.fact for source in sources if source.fact})}
    named = [entity.id for spot in directory.spot(query) for entity in spot.entities] if query else []
    ends = directory.with_duplicates(named or [entity.id for entity in directory.find("me")])
    around = _latest_first(graph.facts.leaving(ends) + graph.facts.reaching(ends))

    moment = now()
    facts = [*(told[source.fact] for source in sources if source.fact in told), *around]
    current = {fact.id: fact for fact in facts if not fact.ended_by(moment)}
    statements = directory.statements(list(current.values())[:_MOST_FACTS])
    return list({each.id: each for each in (*(recalled.facts if recalled else []), *statements)}.values())


def recent_turns(graph: Graph, session: str | None) -> list[Recollection]:
    """The last messages, newest first. Of a long one, its opening."""
    latest = [node for node in graph.nodes.latest_messages(session, _RECENT_TURNS) if node.role and node.text]
    shelved = set() if session else _archived(graph, {node.session for node in latest if node.session})
    nodes = {node.id: node for node in latest if node.session not in shelved}
    openings = {passage.node: passage for passage in reversed(graph.passages.of(nodes))}
    stale = {passage.node for passage in overtaken(graph, openings.values(), View())}
    return [
        Recollection(
            id, node.text or "", node.at, node.speaker or node.role, session, node.kind, 0, id in stale
        )
        for id, node in nodes.items()
    ]


def _latest_first(facts: list[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: (fact.confidence, fact.recorded_at), reverse=True)


def _archived(graph: Graph, sessions: Iterable[str]) -> set[str]:
    return {
        name for name in sessions if (node := graph.nodes.session(name)) and node.metadata.get("archived")
    }
