"""Check claims against the ontology: report those that break it, and type the entities of the rest."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from hitherto.graph.ontology import SETTING, ontology_of
from hitherto.language.extraction import pipeline as extraction
from hitherto.language.lexicon.ontology import extended
from hitherto.language.text import names
from hitherto.learn.resolution.entities import Resolver
from hitherto.model.claims import Claim, Mention
from hitherto.model.graph import ENTITY_TYPES, LABEL, OF_KIND, Fact, Literal, Sole, Stance, Triple, new_id
from hitherto.model.ontology import Ends, Ontology
from hitherto.store import Store
from hitherto.store.unit_of_work import Tables

REFUSED = "Refused by the ontology"
WARNED = "Learned, but against the ontology"

_ORIGIN = "ontology"
_MOST_REPORTED = 5


def keep(store: Store, user: str, ontology: Ontology) -> None:
    """Make this the user's ontology. Opening a memory with the one that it has writes nothing."""
    with store.read(user) as graph:
        if ontology_of(graph).dump() == ontology.dump():
            return
    with store.write(user) as graph:
        graph.settings.set(SETTING, ontology.dump())


class Conformer:
    """Judges the claims of one text, within the transaction that learns from it."""

    def __init__(self, graph: Tables, resolver: Resolver) -> None:
        self._graph, self._resolver = graph, resolver
        self._ontology = ontology_of(graph)
        self._violations: dict[str, None] = {}
        self._types: dict[str, set[str]] = {}

    @property
    def remarks(self) -> list[str]:
        verdict = REFUSED if self._ontology.strict else WARNED
        listed = [f"{verdict}: {each}." for each in list(self._violations)[:_MOST_REPORTED]]
        more = len(self._violations) - _MOST_REPORTED
        return [*listed, f"{verdict}: {more:,} more."] if more > 0 else listed

    def admit(self, claim: Claim, sentence: str) -> tuple[Claim, Ends] | None:
        """The claim as the ontology has it, with the types that it gives its ends. None if it is refused."""
        if self._ontology.latest_wins:
            claim = self._as_the_latest(claim, sentence)
        if not self._ontology.relations:
            return claim, (None, None)
        declared = self._ontology.relations.get(claim.relation)
        between = declared.between if declared else []
        fitting = [ends for ends in between if not any(self._misfits(claim, ends))]
        if between and not fitting:
            fault = next(self._misfits(claim, between[0]))
        elif declared or not (fault := self._undeclared(claim)):
            ends = fitting[0] if len(fitting) == 1 else (None, None)
            return self._with_a_typed_object(claim, ends[1]), ends
        target = claim.object.text if isinstance(claim.object, Literal) else claim.object.name
        self._violations[f"{claim.subject.name} --{claim.relation}--> {target}, as {fault}"] = None
        return None if self._ontology.strict else (claim, (None, None))

    def label(self, triple: Triple, ends: Ends) -> None:
        for node, type in zip(triple.nodes, ends, strict=False):
            for label in self._ontology.lineage(type):
                if label not in ENTITY_TYPES and label not in self._types_of(node):
                    self._graph.facts.add(Fact(new_id(), Triple(node, LABEL, Literal(label)), _ORIGIN))
                    self._types[node].add(label)

    def _with_a_typed_object(self, claim: Claim, type: str | None) -> Claim:
        """A thing of the user's own type is no person: the language French is not short for French Adams."""
        if type and isinstance(claim.object, Mention) and not claim.object.type:
            return replace(claim, object=replace(claim.object, type=self._ontology.base(type) or "Object"))
        return claim

    def _as_the_latest(self, claim: Claim, sentence: str) -> Claim:
        """A sentence gives a value to what it names first: "Dune was written by Herbert" is about Dune."""
        declared = self._ontology.relations.get(claim.relation)
        if (declared and declared.one) or not (claim.stance is Stance.HOLDS or claim.past):
            return claim
        turned = (
            isinstance(claim.object, Mention)
            and claim.relation not in OF_KIND  # "The pilot is Ada" says what Ada is
            and 0 <= _place(claim.object, sentence) < _place(claim.subject, sentence)
        )
        return replace(claim, sole=Sole.SUBJECT if turned else Sole.OBJECT, stance=Stance.HOLDS, past=False)

    def _misfits(self, claim: Claim, ends: Ends) -> Iterator[str]:
        for end, wanted in zip((claim.subject, claim.object), ends, strict=True):
            if wanted is None:
                continue
            if isinstance(end, Literal):
                if self._ontology.base(wanted):
                    yield f"{end.text} is a value, not of type {wanted}"
                continue
            entity = self._resolver.find(end)
            held = self._types_of(entity.id) if entity else set()
            is_one = any(wanted in self._ontology.lineage(type) for type in held)
            if not is_one and (others := held.difference(self._ontology.lineage(wanted))):
                narrowest = max(sorted(others), key=lambda type: len(self._ontology.lineage(type)))
                yield f"{end.name} is of type {narrowest}, not {wanted}"

    def _undeclared(self, claim: Claim) -> str:
        allowed = self._ontology.properties.get(claim.relation.removeprefix("HAS_"))
        if allowed is None:
            known = claim.relation in extended(self._ontology).relations
            return "" if known else "there is no such relation"
        value = claim.object.text if isinstance(claim.object, Literal) else claim.object.name
        fits = not allowed or _plain(value) in map(_plain, allowed)
        return "" if fits else f"the value is not one of {', '.join(allowed)}"

    def _types_of(self, id: str) -> set[str]:
        """The types that an entity surely has. The extractor only guesses that a name is a person's."""
        if id not in self._types:
            self._types[id] = {
                label.text
                for fact in self._graph.facts.leaving(self._resolver.lookup.with_duplicates([id]), [LABEL])
                if isinstance(label := fact.triple.object, Literal)
                and (label.text in self._ontology.types or label.text in ENTITY_TYPES)
                and not fact.origin.startswith(extraction.ORIGIN)
                and fact.valid_until is None
            }
        return self._types[id]


def _place(mention: Mention, sentence: str) -> int:
    return next((start for start, _ in names.occurrences(mention.name, sentence)), -1)


def _plain(value: str) -> str:
    return names.fold(value).replace("_", " ")
