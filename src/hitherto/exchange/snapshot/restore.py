"""Put the lines of an export into a memory, within one transaction.

An empty memory becomes the exported one. Any other takes only what it has never held: it goes by ids, which
are the same wherever a memory moves, and its revision log has the ids of what it has forgotten.
"""

from base64 import b64decode
from collections.abc import Collection
from dataclasses import replace
from operator import attrgetter
from typing import Any

import numpy as np

from hitherto.exchange.snapshot import lines, settle
from hitherto.exchange.snapshot.lines import Line
from hitherto.exchange.tally import Tally
from hitherto.graph.vectors import STORED_AS
from hitherto.learn import indexing, searchable_nodes
from hitherto.learn.pending import PendingJob
from hitherto.model.errors import InputError
from hitherto.model.graph import ALIAS, BOOKKEEPING, NAME, SELF, Kind, Source, Triple
from hitherto.model.results.exchange import Skipped
from hitherto.store import rows
from hitherto.store.tables.snapshot import StoredFact, StoredNode
from hitherto.store.unit_of_work import Tables

_COUNTED = {Kind.ENTITY: "entities", Kind.SESSION: "sessions", Kind.MESSAGE: "memories", Kind.TRACE: "traces"}
_EMBEDDER = "embedder"
_LOOSE = "It leads to a node that is neither in the file nor in this memory."


class Restoration:
    def __init__(self, graph: Tables, header: lines.Header, tally: Tally) -> None:
        self._graph, self._tally, self._last_seq = graph, tally, header.last_seq
        self._joining = graph.transaction.revision > 0
        self._erased = graph.snapshot.erased()
        self._base = graph.transaction.reserve_seqs(header.last_seq)
        self._vector_size: int | None = None
        self._new: set[str] = set()
        """The nodes and facts that came in."""
        self._gone = (self._erased["nodes"] | self._erased["facts"]) - {SELF}
        """Those that were forgotten here, and those that hang from them."""
        self._same: dict[str, str] = {}
        """The id here of what both memories have under different ids, such as a session of one name."""
        self._waiting_self: StoredNode | None = None
        self._last_fact = ""
        self._spans: dict[tuple[int, int], int] = {}
        self._unsettled = settle.Unsettled()

    def add(self, where: str, line: Line) -> None:
        match line:
            case lines.Setting():
                self._setting(where, line)
            case lines.Key(digest, id):
                if (here := self._graph.snapshot.add_key(digest, id)) != id:
                    self._same[id] = here
            case StoredNode():
                self._node(where, replace(line, seq=self._seq(line.seq)))
            case StoredFact() | Source() if self._lacks(line.triple.nodes):
                self._tally.skip(Skipped(where, _LOOSE))
            case lines.Mention() if self._lacks([line.entity]):
                self._tally.skip(Skipped(where, _LOOSE))
            case StoredFact():
                self._fact(replace(line, seq=self._seq(line.seq), triple=self._triple(line.triple)))
            case Source():
                self._source(replace(line, seq=self._seq(line.seq), triple=self._triple(line.triple)))
            case lines.Mention(node, entity, place) if node in self._new:
                if self._are_here([self._id(entity)]):
                    self._graph.snapshot.add_mention(node, self._id(entity), place)
            case lines.Passage() if line.node in self._new:
                self._passage(line)
            case lines.Pending(node, work) if node in self._new:
                self._graph.pending.add(node, _checked(work), self._graph.transaction.at)
            case lines.Erased(table, id) if id not in self._erased[table]:
                self._graph.transaction.log(table, id)

    def finish(self) -> None:
        settle.settle(self._graph, self._unsettled, self._tally)

    def _setting(self, where: str, setting: lines.Setting) -> None:
        if (held := self._graph.settings.get(setting.name)) is None:
            self._graph.settings.set(setting.name, held := setting.value)
        if setting.name != _EMBEDDER:
            if held != setting.value:
                self._tally.skip(Skipped(where, f"This memory has its own {setting.name}, which was kept."))
        elif not (dimensions := setting.value.partition(" ")[0]).isdecimal():
            raise InputError("The embedder's setting must start with its dimensions.")
        elif held == setting.value:
            self._vector_size = 2 * int(dimensions)

    def _node(self, where: str, node: StoredNode) -> None:
        if self._joining and not self._is_new(where, node):
            return
        if node.id == SELF and SELF in self._erased["nodes"]:
            # Every memory has this id. Whether it is the one that was forgotten, its facts will show.
            self._waiting_self = node
            return
        self._add_node(replace(node, parent=node.parent and self._id(node.parent)))

    def _is_new(self, where: str, node: StoredNode) -> bool:
        if twin := self._twin(node):
            self._same[node.id] = twin
        id = self._id(node.id)
        if node.kind is Kind.MESSAGE and id != node.id and node.id not in self._gone:
            # Both memories imported it. It comes in empty, to take with it what only it supports.
            self._graph.snapshot.add_node(replace(node, text=None, speaker=None, session=None, metadata={}))
            self._unsettled.twins.add(node.id)
        if id in self._gone or (node.parent and self._id(node.parent) in self._gone):
            self._gone.add(id)
            self._count("forgotten")
        elif held := self._graph.nodes.get([id]).get(id):
            self._count("known")
            if (
                id == node.id != SELF
                and node.kind is not Kind.RULE
                and rows.node_row(held) != rows.node_row(node)
            ):
                why = f"This memory holds the {node.kind} in another form, which was kept."
                self._tally.skip(Skipped(where, why))
        elif node.parent in self._same:
            # The trace or the message that is here has its own steps or rules.
            self._same[node.id] = self._same[node.parent]
        else:
            return True
        return False

    def _twin(self, node: StoredNode) -> str | None:
        if node.kind is Kind.SESSION and node.session and (held := self._graph.nodes.session(node.session)):
            found: str | None = held.id
        else:
            found = self._graph.nodes.with_iris([node.iri]).get(node.iri) if node.iri else None
        return None if found == node.id else found

    def _add_node(self, node: StoredNode) -> None:
        self._graph.snapshot.add_node(node)
        self._new.add(node.id)
        if node.session is not None and node.kind is not Kind.SESSION and self._joining:
            searchable_nodes.session(self._graph, node.session, node.local_at)
        if node.kind in _COUNTED and (node.text or node.kind is not Kind.MESSAGE):
            self._count(_COUNTED[node.kind])

    def _fact(self, fact: StoredFact) -> None:
        triple, id = fact.triple, self._id(fact.id)
        counted = triple.relation not in BOOKKEEPING and id != self._last_fact
        self._last_fact = id
        if id in self._gone or not self._are_here(triple.nodes):
            self._gone.add(id)
            self._count("forgotten", counted)
        elif id in self._new or not self._joining or not self._is_held(fact):
            self._add_fact(fact)
            self._new.add(id)
            self._count("facts", counted)
            self._count("edges", counted and isinstance(triple.object, str))
        else:
            self._count("known", counted)
            self._bring_up_to_date(fact)

    def _is_held(self, fact: StoredFact) -> bool:
        if fact.id not in self._same and fact.triple.relation in BOOKKEEPING:
            alike = (each for each in self._graph.facts.stating(fact.triple) if each.valid_until is None)
            # Both memories call the user "user", and label them a person.
            if (held := next(alike, None)) and held.id != fact.id and held.id not in self._new:
                self._same[fact.id] = held.id
        return bool(self._graph.scans.versions([self._id(fact.id)]))

    def _bring_up_to_date(self, fact: StoredFact) -> None:
        """A later export of the same memory knows how its facts went on. An earlier one changes nothing."""
        if fact.id in self._same:
            return
        versions = self._graph.scans.versions([fact.id])
        last, bounds = versions[-1], attrgetter("recorded_at", "valid_from", "valid_until")
        end = fact.retracted_at
        if bounds(fact) not in map(bounds, versions):
            if fact.recorded_at >= (last.retracted_at or last.recorded_at or fact.recorded_at):
                self._graph.snapshot.retract(fact.id, fact.recorded_at)
                self._add_fact(fact)
        # A version that was retracted in the commit that made it may have a successor just like it.
        elif end and end > fact.recorded_at and not last.retracted_at and bounds(fact) == bounds(last):
            self._graph.snapshot.retract(fact.id, end)
            self._note_names(fact.triple)

    def _add_fact(self, fact: StoredFact) -> None:
        self._graph.snapshot.add_fact(fact)
        self._note_names(fact.triple)

    def _note_names(self, triple: Triple) -> None:
        if triple.relation in (NAME, ALIAS):
            self._unsettled.named.add(triple.subject)

    def _source(self, source: Source) -> None:
        source = replace(source, fact=source.fact and self._id(source.fact))
        if source.fact in self._gone or not self._are_here(source.triple.nodes):
            return
        if self._joining:
            if not self._is_new_source(source):
                return
            self._unsettled.triples[source.triple] = None
        recorded_at = source.recorded_at or self._graph.transaction.at
        self._graph.erasure.put_source(replace(source, recorded_at=recorded_at))

    def _is_new_source(self, source: Source) -> bool:
        if source.message is not None:
            return source.message in self._new or source.message in self._unsettled.twins
        said = attrgetter("stance", "said_at", "origin", "recorded_at")
        return said(source) not in map(said, self._graph.sources.about([source.triple]))

    def _passage(self, line: lines.Passage) -> None:
        """The text is cut afresh. A vector that no longer fits its passage or the embedder is made again."""
        if line.node not in self._unsettled.texts:
            for node in self._graph.nodes.get([line.node]).values():
                indexing.cut(self._graph, node)
            self._unsettled.texts.add(line.node)
            self._spans = {(each.start, each.end): each.seq for each in self._graph.passages.of([line.node])}
        vector = _decoded(line.vector or "")
        fits = len(vector) == self._vector_size and np.isfinite(np.frombuffer(vector, STORED_AS)).all()
        if fits and line.span in self._spans:
            self._graph.passages.attach({self._spans[line.span]: vector})

    def _lacks(self, nodes: Collection[str]) -> bool:
        others = {id for id in map(self._id, nodes) if id not in self._new and id not in self._gone}
        if self._waiting_self:
            others.discard(SELF)
        return len(self._graph.nodes.get(others)) < len(others)

    def _are_here(self, nodes: Collection[str]) -> bool:
        if not self._gone.isdisjoint(nodes):
            return False
        if SELF in nodes and self._waiting_self:
            self._add_node(self._waiting_self)
            self._waiting_self = None
        return True

    def _id(self, id: str) -> str:
        return self._same.get(id, id)

    def _triple(self, triple: Triple) -> Triple:
        target = self._id(triple.object) if isinstance(triple.object, str) else triple.object
        return Triple(self._id(triple.subject), triple.relation, target)

    def _seq(self, seq: int) -> int:
        if not 0 < seq <= self._last_seq:
            raise InputError(f"`seq` must be from 1 to the header's `last_seq`, not {seq!r:.30}.")
        return self._base + seq

    def _count(self, field: str, counts: bool = True) -> None:
        self._tally.counts[field] += counts


def _decoded(vector: str) -> bytes:
    try:
        return b64decode(vector, validate=True)
    except ValueError:
        raise InputError("The vector is not base64.") from None


def _checked(work: dict[str, Any]) -> dict[str, Any]:
    try:
        return PendingJob.load(work).dump()
    except (KeyError, TypeError, ValueError):
        raise InputError("`work` is not as an export writes it.") from None
