"""Match a condition to facts by their relation, and its other words to their source sentences."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from hitherto.language.lexicon.paraphrase import PLAUSIBLE
from hitherto.language.lexicon.similarity import mentions
from hitherto.language.questions.logical_form import ME, Condition, Party, Thing
from hitherto.language.text import names
from hitherto.recall.answer.paths.graph_view import Candidate, GraphView

_TIE = 0.005
_MOST_CHECKED = 200


@dataclass(frozen=True, slots=True)
class Matcher:
    ground: GraphView
    things: Callable[[Thing], list[Candidate]]

    def tiers(self, known: list[Candidate], condition: Condition, party: Party) -> list[list[Candidate]]:
        """What the party, found to be `known`, is tied to in this way at any time: best fit first."""
        ground, asked = self.ground, condition.frame(party)
        fits = [
            (ground.paraphrases.fit(asked, relation, outgoing), relation, outgoing)
            for outgoing in (True, False)
            for relation in sorted(ground.graph.facts.relations(ground.ids(known), outgoing=outgoing))
        ]
        origins = {each.end for each in known if not each.proof}
        tiers: list[list[Candidate]] = []
        for fit, relation, outgoing in sorted(fits, key=lambda each: -each[0].score):
            if fit.score < PLAUSIBLE:
                break
            reached = [
                replace(each, score=fit.score)
                for each in ground.step(known, [relation], outgoing=outgoing)
                # Going back along the fact that led here tells nothing new.
                if each.fact not in each.proof[:-1] and each.end not in origins
            ]
            if reached := self.accounted_for(reached, condition, party, fit.unsaid):
                if tiers and tiers[-1][0].score - fit.score < _TIE:
                    tiers[-1] += reached
                else:
                    tiers.append(reached)
        return tiers

    def accounted_for(
        self, found: list[Candidate], condition: Condition, party: Party, unsaid: Sequence[str]
    ) -> list[Candidate]:
        """Those whose sentence also has the rest of the question: the "payroll" of "use for payroll"."""
        others = [each.thing for each in condition.parties if each is not party and each.thing != ME]
        if not (others or unsaid):
            return found
        found = found[-_MOST_CHECKED:]
        for whole in (False, True):
            said = self.ground.said([each.fact for each in found], whole=whole)
            texts = [
                f"{said[each.fact.id]} {each.fact.properties.get('what', '')} {each.name}" for each in found
            ]
            if kept := [
                each for each, text in zip(found, texts, strict=True) if self._has(text, unsaid, others)
            ]:
                return kept
        return []

    def _has(self, text: str, unsaid: Sequence[str], others: Sequence[Thing]) -> bool:
        return all(mentions(text, word) for word in unsaid) and all(
            self._names(text, each) for each in others
        )

    def _names(self, text: str, thing: Thing) -> bool:
        called = [
            name for each in self.things(thing) for name in (each.name, each.name.split()[0]) if len(name) > 2
        ]
        if any(names.occurrences(name, text) for name in (*called, *[thing.name] * thing.proper)):
            return True
        return not thing.proper and any(mentions(text, word) for word in thing.words)
