"""Apply one text's claims to the graph: resolve their names, and revise the facts that they bear on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from hitherto.language.lexicon.relations import Lexicon
from hitherto.learn.resolution.entities import Resolver
from hitherto.learn.resolution.ontology_check import Conformer
from hitherto.learn.revision import given_updates, implicit_endings
from hitherto.learn.revision.implicit_updates import Slots
from hitherto.learn.revision.revise import Revised, state
from hitherto.model.claims import Claim, Mention, Naming, Parting, Replacement, Said, Span, Succession, Update
from hitherto.model.graph import GIVEN, Fact, Literal, Node, Sole, Source, Stance, Triple
from hitherto.model.notes import Provenance
from hitherto.store.unit_of_work import Tables

_RECENT = timedelta(days=45)
_INFERRED = 0.7
"""The confidence of a fact that was worked out from another, such as who holds a post that changed hands."""


class Absorber:
    def __init__(
        self, graph: Tables, lexicon: Lexicon, message: Node, resolver: Resolver, provenance: Provenance
    ) -> None:
        self._graph, self._lexicon, self._message, self._resolver = graph, lexicon, message, resolver
        self._provenance = provenance
        self.unsure = 0
        """How many assertions fell short of the least confidence that was asked for."""
        self._span: Span | None = None
        self.conformer = Conformer(graph, resolver)
        self.revised = Revised()
        self.named: list[str] = []
        self._added_beside: set[Triple] = set()
        """Given values that took no other's place."""
        self._kept: dict[Replacement, set[str | Literal]] = {}
        self._mistaken: dict[Replacement, Fact] = {}

    @property
    def rival_remarks(self) -> list[str]:
        added = [
            fact
            for fact in self.revised.stated.values()
            if fact.id in self.revised.added
            and fact.triple in self._added_beside
            and fact.holds_at(self._message.at)
        ]
        return list(given_updates.remarks(self._graph, self._resolver.lookup, added, self._message.at))

    def absorb(self, assertions: Iterable[Said], origin: str) -> None:
        self._resolver.origin = origin
        for said in assertions:
            self._span = said.span
            match said.assertion:
                case Claim(confidence=confidence) if confidence < self._provenance.min_confidence:
                    self.unsure += 1
                case Parting() | Succession() if self._provenance.min_confidence > _INFERRED:
                    self.unsure += 1
                case Claim() as claim:
                    self._claim(claim)
                case Naming(entity, name, alias):
                    self._resolver.name(self._resolver.resolve(entity), name, alias=alias)
                    self.named.append(f'Learned the name "{name}".')
                case Parting() as parting:
                    self._parting(parting)
                case Succession() as succession:
                    self._succession(succession)
                case Update() as update:
                    self._update(update)

    def _claim(self, claim: Claim) -> None:
        sentence = (self._message.text or "")[slice(*self._span or (0, 0))]
        if not claim.relation.strip() or not (admitted := self.conformer.admit(claim, sentence)):
            return
        claim, types = admitted
        relation = self._lexicon.relation(claim.relation)
        subject = self._resolver.resolve(_typed(claim.subject, relation.subject_type))
        target = claim.object
        if isinstance(target, Mention):
            target = _typed(target, relation.object_type)
        triple = Triple(subject, claim.relation, self._end(target))
        if triple.subject == triple.object:
            return
        self.conformer.label(triple, types)
        if claim.replacement is None:
            is_given = self._resolver.origin == GIVEN and claim.stance is Stance.HOLDS
            if is_given and claim.sole is not Sole.OBJECT and not relation.lasting:
                self._added_beside.add(triple)
            self._revise(triple, claim)
        elif claim.replacement.corrects:
            self._correct(triple, claim, claim.replacement)
        else:
            self._replace(triple, claim, claim.replacement)

    def _replace(self, triple: Triple, claim: Claim, replacement: Replacement) -> None:
        if claim.stance is Stance.HOLDS:
            # As a sole value it also closes older ones that arrive later.
            claim = replace(claim, sole=claim.sole or (None if replacement.kept else replacement.end))
            start = claim.valid_from or self._message.at
            for rival in self._rivals(triple, replacement, replacement.end, start):
                if rival.holds_at(start) and not given_updates.is_displaced(rival.triple, triple, claim.sole):
                    self._state(rival.triple, Stance.ENDED, claim.valid_from)
        self._revise(triple, claim)

    def _correct(self, triple: Triple, claim: Claim, replacement: Replacement) -> None:
        """The right value takes the mistake's place in time."""
        said_at = self._message.at
        moment = given_updates.corrected_moment(claim, said_at)
        ends = dict.fromkeys((replacement.end, claim.sole or replacement.end))
        found = {each.id: each for end in ends for each in self._rivals(triple, replacement, end, moment)}
        over = {each.id for each in self._over(triple, ends)}
        for mistake in given_updates.mistakes(self._graph, found.values(), moment, said_at):
            sole = next((each.sole for each in self._graph.sources.behind(mistake) if each.sole), None)
            if sole is replacement.end and not replacement.kept:
                claim = replace(claim, sole=claim.sole or sole)
            self._state(mistake.triple, Stance.WRONG, mistake.valid_from)
            self._mistaken[replacement] = mistake
        if claim.stance is Stance.HOLDS and not claim.valid_from and replacement in self._mistaken:
            start = self._mistaken[replacement].valid_from
            if start and not (claim.valid_until and claim.valid_until <= start):
                claim = replace(claim, valid_from=start)
        self._revise(triple, claim)
        for id in over - found.keys():  # What the mistake had ended came back only until this ended it again.
            self.revised.retired.pop(id, None)

    def _over(self, triple: Triple, ends: Iterable[Sole]) -> list[Fact]:
        facts = self._graph.facts.leaving([triple.subject], [triple.relation])
        if Sole.SUBJECT in ends and isinstance(triple.object, str):
            facts += self._graph.facts.reaching([triple.object], [triple.relation])
        return [fact for fact in facts if fact.valid_until and fact.id not in self.revised.retired]

    def _rivals(self, triple: Triple, replacement: Replacement, end: Sole, since: datetime) -> list[Fact]:
        if replacement not in self._kept:
            known = (self._resolver.find(each) for each in replacement.kept if isinstance(each, Mention))
            values = (each for each in replacement.kept if isinstance(each, Literal))
            self._kept[replacement] = {*(entity.id for entity in known if entity), *values}
        kept = self._kept[replacement]
        kept.add(triple.object if replacement.end is Sole.OBJECT else triple.subject)
        symmetric = self._lexicon.relation(triple.relation).symmetric
        lookup = self._resolver.lookup
        return given_updates.rivals(self._graph, lookup, triple, end, since, symmetric=symmetric, kept=kept)

    def _revise(self, triple: Triple, claim: Claim) -> None:
        same, rivals = self._standing(triple, claim.sole or claim.replaces)
        if claim.past and same:
            return
        if not (same or claim.past or claim.stance is Stance.HOLDS):
            reworded = implicit_endings.reworded(claim, self._ties())
            self._withdraw(reworded, claim)
            if (
                reworded
                and self._resolver.origin == GIVEN
                and claim.stance is Stance.ENDED
                and not claim.valid_from
            ):
                return  # or the one past would be there under two names
        if not claim.sole:
            alike = [each for each in rivals if each.properties.get("what") == claim.properties.get("what")]
            rivals = alike if len(alike) == 1 and not same else []
        triple = same[0].triple if same else triple
        start = claim.valid_from
        if claim.stance is Stance.WRONG:
            start = same[0].valid_from if same else None
        elif claim.corrects and rivals:
            start = start or rivals[0].valid_from
        elif start and self._outdates(claim, start, rivals if claim.stance is Stance.HOLDS else same):
            start = None
        if claim.stance is Stance.HOLDS:
            for rival in rivals:
                self._give_way(rival, triple, claim, start)
        self._state(
            triple,
            claim.stance,
            start,
            sole=claim.sole if claim.stance is Stance.HOLDS else None,
            valid_until=claim.valid_until,
            confidence=claim.confidence,
            properties=claim.properties,
        )
        is_a_name = isinstance(claim.object, Mention) and not claim.object.common
        if claim.stance is Stance.HOLDS and isinstance(triple.object, str) and is_a_name:
            self._resolver.adopt(claim.subject, claim.relation, triple.object)

    def _standing(self, triple: Triple, sole: Sole | None) -> tuple[list[Fact], list[Fact]]:
        """The open facts that say the same under merged names or from the other side, and those it rivals."""
        lookup, facts = self._resolver.lookup, self._graph.facts
        subjects = lookup.with_duplicates([triple.subject])
        objects = lookup.with_duplicates([triple.object]) if isinstance(triple.object, str) else []
        ends: Sequence[str | Literal] = objects or [triple.object]
        alike = [Triple(subject, triple.relation, end) for subject in subjects for end in ends]
        beside = facts.contending(sole, alike, self._message.at) if sole and alike else []
        if self._lexicon.relation(triple.relation).symmetric:
            alike += [Triple(end, triple.relation, subject) for subject in subjects for end in objects]
        same = facts.get(self._graph.sources.facts_of(alike))
        rivals = [fact for fact in beside if fact.triple not in alike and fact.id not in self.revised.stated]
        return self._open(same), self._open(rivals)

    def _outdates(self, claim: Claim, start: datetime, facts: list[Fact]) -> bool:
        """Whether a dated change is newer news than facts that merely were told after its date.

        "I moved to Delhi last week" overrides yesterday's "I live in Pune", which gave no date of its own.
        """
        said = self._message.at
        later = [fact for fact in facts if fact.valid_from and start < fact.valid_from <= said]
        if not (later and claim.news) or claim.valid_until or any(map(self._is_dated, later)):
            return False
        same_day = all(fact.valid_from and said - fact.valid_from < timedelta(days=1) for fact in later)
        return claim.stance is Stance.ENDED or said - start <= (timedelta(days=730) if same_day else _RECENT)

    def _is_dated(self, fact: Fact) -> bool:
        return any(each.valid_from for each in self._graph.sources.behind(fact))

    def _give_way(self, rival: Fact, triple: Triple, claim: Claim, start: datetime | None) -> None:
        if claim.corrects:
            self._state(rival.triple, Stance.WRONG, rival.valid_from)
        elif not claim.sole or (
            rival.triple.subject != triple.subject and rival.triple.object != triple.object
        ):
            # The timeline closes a sole value's rivals itself, but not those told under a name since merged.
            self._state(rival.triple, Stance.ENDED, start)

    def _withdraw(self, facts: Iterable[Fact], claim: Claim) -> None:
        for fact in facts:
            if claim.stance is Stance.WRONG or claim.corrects:
                self._state(fact.triple, Stance.WRONG, fact.valid_from)
            else:
                self._close(fact, claim.valid_from)

    def _parting(self, parting: Parting) -> None:
        found = implicit_endings.severed(parting, self._ties())
        for fact in found:
            self._close(fact, parting.at)
        if parting.otherwise and not found:
            stated = set(self.revised.stated)
            self._claim(replace(parting.otherwise, valid_from=parting.at))
            for id in self.revised.stated.keys() - stated:
                self.revised.retired[id] = self.revised.stated.pop(id)

    def _succession(self, succession: Succession) -> None:
        readings = (
            implicit_endings.handed_over(each, self._ties())
            for each in (succession, *succession.failing_that)
        )
        handovers = next(filter(None, readings), [])
        for fact, end in handovers:
            if triple := self._in_place(succession.new, fact, end):
                self._infer(triple, fact, self._close(fact, succession.at))
        for claim in () if handovers else succession.otherwise:
            self._claim(claim)

    def _update(self, update: Update) -> None:
        stated, retired = self.revised.stated.values(), self.revised.retired.values()
        if {fact.triple.relation for fact in stated if not fact.negated} & {
            fact.triple.relation for fact in retired
        }:
            return  # the grammar has already shown what replaces what
        slots = Slots(update, self._ties(), list(stated))
        for filling in slots.added() if update.adds else slots.replaced():
            fact, self._span = filling.tie.fact, update.values[filling.value]
            if triple := self._in_place(filling.value, fact, filling.tie.far_end):
                if update.corrects:
                    self._state(fact.triple, Stance.WRONG, fact.valid_from)
                elif not update.adds:
                    self._close(fact, None)
                self._infer(triple, fact, fact.valid_from if update.corrects else None)

    def _in_place(self, value: Mention | Literal, fact: Fact, end: Sole) -> Triple | None:
        """The fact's triple with the value at that end."""
        new, old = self._end(value), fact.triple
        if end is Sole.SUBJECT and isinstance(new, Literal):
            return None
        triple = (
            replace(old, subject=new)
            if end is Sole.SUBJECT and isinstance(new, str)
            else replace(old, object=new)
        )
        return triple if triple != old and triple.subject != triple.object and old.relation.strip() else None

    def _infer(self, triple: Triple, like: Fact, start: datetime | None) -> None:
        sole = self._lexicon.relation(triple.relation).one
        self._state(
            triple,
            Stance.HOLDS,
            start,
            sole=sole,
            confidence=_INFERRED,
            properties=implicit_endings.kept(like),
        )

    def _ties(self) -> implicit_endings.Ties:
        return implicit_endings.Ties(self._graph, self._lexicon, self._resolver, self._message.at)

    def _close(self, fact: Fact, at: datetime | None) -> datetime | None:
        at = at if at and fact.begun_by(at) else None
        if fact.valid_until is None:
            self._state(fact.triple, Stance.ENDED, at)
        return at

    def _open(self, facts: Iterable[Fact]) -> list[Fact]:
        return [fact for fact in facts if not fact.negated and fact.valid_until is None]

    def _end(self, end: Mention | Literal) -> str | Literal:
        return end if isinstance(end, Literal) else self._resolver.resolve(end)

    def _state(self, triple: Triple, stance: Stance, start: datetime | None, **rest: Any) -> None:
        if "properties" in rest:  # or else it only ends or withdraws a fact that came from elsewhere
            rest["properties"] = {**rest["properties"], **self._provenance.edge}
        source = Source(
            triple,
            stance,
            self._message.at,
            self._resolver.origin,
            valid_from=start,
            message=self._message.id,
            span=self._span,
        )
        state(self._graph, replace(source, **rest), self.revised)


def _typed(mention: Mention, type: str | None) -> Mention:
    """The relation knows better than the tagger: whatever someone lives in is a place."""
    return (
        replace(mention, type=type)
        if type and not mention.id and not (mention.common and mention.type)
        else mention
    )
