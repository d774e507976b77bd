"""What is left to do once all of an export's lines are in: the indexes, and where two memories disagree."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hitherto.exchange.exact import ORIGIN
from hitherto.exchange.tally import Tally
from hitherto.language.text import names
from hitherto.learn import indexing, rules
from hitherto.learn.exact import ExactWriter
from hitherto.learn.forget.erase import Eraser
from hitherto.learn.remember import embed_later
from hitherto.learn.revision.revise import rework
from hitherto.model.claims import USER
from hitherto.model.errors import InputError
from hitherto.model.graph import ALIAS, NAME, SELF, Literal, Triple
from hitherto.store.unit_of_work import Tables


@dataclass(slots=True)
class Unsettled:
    named: set[str] = field(default_factory=set)
    """Entities whose names changed."""
    texts: set[str] = field(default_factory=set)
    """New nodes that have passages."""
    triples: dict[Triple, None] = field(default_factory=dict)
    """Those with a new source, which may have rivals in this memory."""
    twins: set[str] = field(default_factory=set)
    """Empty stand-ins for messages that this memory has under other ids."""


def settle(graph: Tables, unsettled: Unsettled, tally: Tally) -> None:
    _check_merges(graph.facts.redirects())
    for entity in unsettled.named:
        graph.erasure.names([entity])
        for name in _names(graph, entity, NAME, ALIAS):
            indexing.add_name(graph, entity, name)
    if unsettled.twins:
        eraser = Eraser(graph)
        eraser.memories(unsettled.twins)
        gone = eraser.finish()
        tally.counts.subtract(
            {"entities": len(gone.entities), "facts": gone.facts_removed, "edges": gone.edges_removed}
        )
    rivals = (source.triple for triple in unsettled.triples for source in graph.sources.rivals(triple))
    rework(graph, dict.fromkeys([*unsettled.triples, *rivals]))
    rules.settle(graph)
    _give_the_user_one_name(graph)
    for node in unsettled.texts:
        if graph.passages.unembedded(node):
            embed_later(graph, node)


def _check_merges(redirects: Mapping[str, str]) -> None:
    for start in redirects:
        passed, id = {start}, start
        while id in redirects:
            if (id := redirects[id]) in passed:
                raise InputError(
                    f"Its merges would lead in a circle through {id}. Unmerge that entity first."
                )
            passed.add(id)


def _give_the_user_one_name(graph: Tables) -> None:
    if graph.nodes.get([SELF]) and len(called := _names(graph, SELF, NAME)) != 1:
        name = next((name for name in called if not names.means_self(name)), USER.name)
        ExactWriter(graph, ORIGIN).set_property(SELF, NAME, name)


def _names(graph: Tables, entity: str, *relations: str) -> list[str]:
    values = (each.triple.object for each in graph.facts.leaving([entity], relations) if not each.valid_until)
    return [value.text for value in values if isinstance(value, Literal)]
