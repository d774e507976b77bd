"""Search for paths from a named entity whose relations account for every word of the question.

It needs no parse tree, so it reads long and clumsy questions that the first way can't. In return it gives up
when a word is left over, or when two readings are as good and lead to different things.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from hitherto.graph.entities import Spotted
from hitherto.graph.ontology import ontology_of
from hitherto.language.lexicon.paraphrase import Fit
from hitherto.language.lexicon.words import words
from hitherto.language.questions.chains.chain import Chain, chain
from hitherto.language.questions.chains.links import Link
from hitherto.language.questions.chains.senses import fit, is_vague
from hitherto.language.questions.logical_form import Query, Wants
from hitherto.language.text.terms import content_terms
from hitherto.recall.answer.paths.graph_view import Candidate, End, GraphView
from hitherto.recall.answer.paths.partial_paths import Step, Trail, Types

_LEAST_FIT = 0.7
_SURE = 0.5
_CLEAR_LEAD = 0.015
_PASSED_OVER = 0.7
_IMPLIED = 0.95
_VAGUE = 0.7
_MOST_STEPS = 5
_LONG = 3
_CHECKED = frozenset({"person", "location", "time"})
_MOST_NAMES = 3
_LONGEST_NAME = 14


def walk(question: str, ground: GraphView) -> Trail | None:
    for spotted in _names(question, ground):
        start = Trail([Candidate(entity) for entity in spotted.entities])
        if ground.is_mostly_chat(start.found):
            return None
        links = chain(question, (spotted.start, spotted.end))
        if links and (trails := list(Walker(ground).trails(start, links))):
            best = max(trails, key=lambda trail: trail.score)
            if any(each.score > best.score * (1 - _CLEAR_LEAD) and each.ends != best.ends for each in trails):
                return None
            # An answer that the question itself names tells the least.
            return replace(best, found=sorted(best.found, key=lambda each: each.end in spotted.entities))
    return None


def second_opinion(question: str, query: Query, ground: GraphView) -> Trail | None:
    """A walk to prefer to the first way's answer, which may have passed over a word of a long question."""
    if query.wants is Wants.PROFILE:  # an ontology may say what describes a thing
        return walk(question, ground) if ontology_of(ground.graph).relations else None
    plain = " ".join(word for word in question.split() if word.islower())
    is_long = len(content_terms(plain)) >= _LONG or " co-" in plain or " together" in plain
    if query.wants is not Wants.THINGS or not is_long:
        return None
    trail = walk(question, ground)
    return trail if trail and trail.score >= _SURE and len(trail.steps) > 1 else None


def _names(question: str, ground: GraphView) -> list[Spotted]:
    """The names that the question may be about. In a large graph, words such as "film" are names too."""

    def likelihood(spotted: Spotted) -> tuple[bool, bool, int]:
        written, opens = question[spotted.start : spotted.end], spotted.start == 0
        stressed = not written[opens:].islower()
        return stressed, opens and not written.islower(), len(written) if stressed else spotted.start

    ranked = sorted(ground.lookup.spot(question, _LONGEST_NAME), key=likelihood, reverse=True)[:_MOST_NAMES]
    return [each for each in ranked if likelihood(each)[0]] or ranked


@dataclass(frozen=True, slots=True)
class Walker:
    ground: GraphView

    def trails(self, trail: Trail, links: Chain) -> Iterator[Trail]:
        """Every way to use up the links."""
        if not links and trail.steps and Types(self.ground).answers(trail, links.asks):
            yield trail
        for link, rest in links.next_links():
            for further in (*self._described(trail, link), *self._stepped(trail, link)):
                yield from self.trails(further, rest)

    def _described(self, trail: Trail, link: Link) -> Iterator[Trail]:
        if link.must_step and link.words != ("name",):
            return
        if link.is_noun:
            yield from self._typed(trail, link.words)
        if trail.vague and link.is_noun and not self.ground.lexicon.kinds(link.words[-1]) & _CHECKED:
            # "The work associated with Ada": no answer in itself, but a further step may bear it out.
            yield replace(trail, score=trail.score * _PASSED_OVER, vague=False, unproven=frozenset({"any"}))
        if not link.is_noun or link.introduces:
            yield replace(trail, score=trail.score * _PASSED_OVER)

    def _typed(self, trail: Trail, said: Sequence[str]) -> Iterator[Trail]:
        """Whoever lives in a town lives in its country, and whoever plays a position plays its sport."""
        if described := Types(self.ground).described(trail, said):
            yield described
        if not (0 < len(trail.steps) < _MOST_STEPS and words("classifiers").intersection(said)):
            return
        for relation in self._relations(trail, outgoing=True):
            step = Step(relation, True, trail.steps[-1].link)
            if (relation == "LOCATED_IN" or is_vague(relation)) and (
                found := self._follow(trail.found, step)
            ):
                further = Trail(found, (*trail.steps, step), trail.score * _IMPLIED, vague=True)
                if (shown := Types(self.ground).described(further, said)) and not shown.vague:
                    yield shown

    def _stepped(self, trail: Trail, link: Link) -> Iterator[Trail]:
        if link.near is None or len(trail.steps) >= _MOST_STEPS or trail.vague:
            return
        for outgoing in (True, False):
            for relation in self._relations(trail, outgoing=outgoing):
                step = Step(relation, outgoing, link)
                read = self._fit(trail, step)
                vague = read.score < _LEAST_FIT
                if vague and (link.is_noun or not (outgoing and is_vague(link.words[0]))):
                    continue
                if found := self._follow(trail.found, step):
                    score = trail.score * (_VAGUE if vague else read.score)
                    further = Trail(found, (*trail.steps, step), score, vague=vague)
                    yield from self._typed(
                        further, Types(self.ground).left_over(step, read.unsaid or link.also)
                    )

    def _fit(self, trail: Trail, step: Step) -> Fit:
        """To be associated with the sport of judo is to have judo for one's sport."""
        names = [step.relation]
        if is_vague(step.relation) and step.outgoing:
            said = " ".join(
                self.ground.said([each.fact for each in self._follow(trail.found, step)[:1]]).values()
            )
            names += [f"HAS_{noun.upper()}" for noun in words("classifiers") if f" the {noun} of " in said]
        fits = (fit(step.link, name, step.outgoing, self.ground.lexicon) for name in names)
        return max(fits, key=lambda each: each.score)

    def _relations(self, trail: Trail, *, outgoing: bool) -> list[str]:
        return sorted(self.ground.graph.facts.relations(self.ground.ids(trail.found), outgoing=outgoing))

    def _follow(self, known: Sequence[Candidate], step: Step) -> list[Candidate]:
        """No fact is used twice, so nobody is their own colleague."""
        found: dict[End, Candidate] = {}
        for each in self.ground.step(known, [step.relation], outgoing=step.outgoing):
            if self.ground.holds(each.fact) and each.fact not in each.proof[:-1]:
                found.setdefault(each.end, each)
        return list(found.values())
