"""What the memory already knows that helps to read a message: the names in it, and what came just before."""

from dataclasses import dataclass
from datetime import timedelta

from hitherto.language.extraction import LONGEST_READ
from hitherto.model.claims import Span
from hitherto.model.graph import SELF, Entity, Node
from hitherto.recall.entities import Directory
from hitherto.store.graph import Graph

_SAME_CONVERSATION = timedelta(minutes=30)


@dataclass(frozen=True, slots=True)
class Surroundings:
    known: list[tuple[Span, Entity]]
    recent: list[Entity]
    """The entities of the turn before, which a pronoun may mean."""


def surroundings(graph: Graph, message: Node) -> Surroundings:
    directory = Directory(graph)
    text = (message.text or "")[:LONGEST_READ]
    spotted = directory.spot(text) + directory.owners(text) + directory.first_names(text)
    known = [((each.start, each.end), each.entities[0]) for each in spotted]
    before = [
        node
        for node in graph.nodes.latest_messages(message.session, 1, before=message.id)
        if node.session == message.session and timedelta(0) <= message.at - node.at <= _SAME_CONVERSATION
    ]
    recent = directory.get([id for node in before for id in graph.mentions.of(node.id) if id != SELF])
    return Surroundings(known, list(recent.values()))
