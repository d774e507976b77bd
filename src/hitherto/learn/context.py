"""The context for extraction: the known entities that a message names, and those of the turn before."""

from dataclasses import dataclass
from datetime import timedelta

from hitherto.graph.entities import EntityLookup, Spotted, is_ambiguous
from hitherto.language.extraction.pipeline import LONGEST_READ
from hitherto.language.text.terms import content_terms
from hitherto.model.claims import Span
from hitherto.model.graph import SELF, Entity, Node
from hitherto.store.unit_of_work import Tables

_SAME_CONVERSATION = timedelta(minutes=30)


@dataclass(frozen=True, slots=True)
class ExtractionContext:
    known: list[tuple[Span, Entity]]
    recent: list[Entity]
    """The entities of the turn before, which a pronoun may mean."""


def context_of(graph: Tables, message: Node) -> ExtractionContext:
    lookup = EntityLookup(graph)
    text = (message.text or "")[:LONGEST_READ]
    spotted = [each for each in lookup.spot(text) if not _is_only_grammar(each, text)]
    spotted += lookup.owners(text) + lookup.first_names(text)
    known = [
        ((each.start, each.end), each.entities[0])
        for each in spotted
        if not is_ambiguous(text[each.start : each.end], each.entities)
    ]
    before = [
        node
        for node in graph.nodes.latest_messages(message.session, 1, before=message.id)
        if node.session == message.session and timedelta(0) <= message.at - node.at <= _SAME_CONVERSATION
    ]
    recent = lookup.get([id for node in before for id in graph.mentions.of(node.id) if id != SELF])
    return ExtractionContext(known, list(recent.values()))


def _is_only_grammar(spotted: Spotted, text: str) -> bool:
    """A large memory knows a "US" and an "M", but "us" and the end of "I'm" name neither."""
    written = text[spotted.start : spotted.end]
    if not (written.isalpha() and written.islower()):
        return False
    is_clitic = len(written) <= 2 and text.endswith(("'", "’"), 0, spotted.start)
    return is_clitic or not (content_terms(written) or written == "will")  # who may be Will
