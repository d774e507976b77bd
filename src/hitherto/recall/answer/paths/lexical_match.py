"""The fallback when no relation matches a condition: match the words of a fact and of its sentence.

"Who is our caterer?" is answered by `catering --IS_BY--> Swad Sagar`. A fact must account for every part of
the condition, and one that says the reverse of what is asked rules its whole sentence out.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from hitherto.language.lexicon.frames import AGENT, PATIENT, Frame
from hitherto.language.lexicon.paraphrase import PLAUSIBLE
from hitherto.language.lexicon.phrases import PREPOSITIONS, spaced
from hitherto.language.lexicon.roots import AGENT_ENDINGS
from hitherto.language.lexicon.similarity import likeness, mentions
from hitherto.language.lexicon.words import words
from hitherto.language.questions.logical_form import ME, Condition, Party, Thing
from hitherto.language.text import names
from hitherto.language.text.lemmas import is_english
from hitherto.model.graph import OF_KIND, SELF, Entity
from hitherto.recall.answer.paths import answer_type
from hitherto.recall.answer.paths.graph_view import Candidate, GraphView

# How well a fact bears out what the question's verb or role noun says.
_NAMED, _REWORDED, _ALIKE, _TOLD, _VAGUE = 0.8, 0.75, 0.7, 0.65, 0.6
_CLOSE_WORDS, _CLOSE_NOUNS = 0.56, 0.63
_MOST_WEIGHED = 120


@dataclass(frozen=True, slots=True)
class Known:
    """A party to the condition, and whatever it was found to be."""

    party: Party
    found: list[Candidate]

    @property
    def is_named(self) -> bool:
        """Whether it is someone or something in particular, rather than a topic like "the catering"."""
        named = [each for each in self.found if isinstance(each.end, Entity) and not each.end.common]
        return any(self.party.thing.proper or each.proof or " " in each.name for each in named)


@dataclass(frozen=True, slots=True)
class Lead:
    """A fact, seen from the end that is not the answer."""

    found: Candidate
    near: Entity
    outgoing: bool

    @property
    def relation(self) -> str:
        return self.found.fact.triple.relation

    @property
    def told(self) -> list[str]:
        return [word for word in spaced(self.relation).split() if word not in (*PREPOSITIONS, "has", "is")]

    @property
    def words(self) -> list[str]:
        """What the fact itself says, apart from names."""
        what = str(self.found.fact.properties.get("what", ""))
        return [
            *self.told,
            *names.words(what),
            *(names.words(self.near.name) if self.near.common or is_english(self.near.name.lower()) else []),
        ]


class Clues:
    def __init__(
        self, condition: Condition, parties: Sequence[Known], thing: Thing, ground: GraphView
    ) -> None:
        self._thing, self._ground = thing, ground
        others = [each for each in parties if each.party.thing != ME]
        self._anchors = [each for each in others if each.is_named]
        self._topics = [each for each in others if not each.is_named]
        self._asked = condition.frame((self._anchors or self._topics or parties)[0].party)

    def tiers(self) -> list[list[Candidate]]:
        """The facts that may meet the condition, best borne out first."""
        if not all(map(_is_plain, self._topics)) or any(
            self._ground.is_mostly_chat(each.found) for each in self._anchors
        ):
            return []
        leads = [lead for lead in self._leads() if self._may_answer(lead)][-_MOST_WEIGHED:]
        said = self._ground.said([lead.found.fact for lead in leads])
        reversed_in = {said[lead.found.fact.id] for lead in leads if self._is_reversed(lead)}
        scored = [
            replace(lead.found, score=score)
            for lead in leads
            if (sentence := said[lead.found.fact.id]) not in reversed_in
            and (score := self._score(lead, sentence))
        ]
        levels = sorted({each.score for each in scored}, reverse=True)
        return [[each for each in scored if each.score == level] for level in levels]

    def _leads(self) -> Iterator[Lead]:
        ground = self._ground
        if self._anchors:
            starts = self._anchors[0].found
            starts = [*starts, *(each for start in starts[:3] for each in ground.belongings(start))]
        else:
            wanted = [
                self._asked.head,
                *self._asked.rest,
                *(word for each in self._topics for word in each.party.thing.words),
            ]
            found = [each for topic in self._topics for each in topic.found]
            owners = [Candidate(each) for topic in self._topics for each in ground.owners(topic.found)]
            starts = found + owners + ground.near_words(wanted)
        for start in {each.end: each for each in reversed(starts)}.values():
            for outgoing in (True, False):
                if isinstance(start.end, Entity):
                    yield from (
                        Lead(each, start.end, outgoing)
                        for each in ground.step([start], None, outgoing=outgoing)[-_MOST_WEIGHED:]
                    )

    def _may_answer(self, lead: Lead) -> bool:
        end, fact = lead.found.end, lead.found.fact
        if lead.relation.endswith("_FROM") and self._ground.paraphrases.verb_of(lead.relation) in words(
            "switching"
        ):
            return False  # that is what was left behind
        given = [each.end for known in (*self._anchors, *self._topics) for each in known.found]
        if end in given or fact in lead.found.proof[:-1] or (isinstance(end, Entity) and end.id == SELF):
            return False
        if (
            self._asked.head == "be"
            and self._asked.far != AGENT
            and not lead.outgoing
            and not lead.relation.startswith("HAS")
        ):
            return False  # what something is in, on or with is never what acts on it
        is_a_kind = lead.relation in OF_KIND and (lead.outgoing or not self._asked.is_noun)
        return not (
            is_a_kind or (lead.found.is_from_chat and lead.near.id == SELF)
        ) and answer_type.is_likely(lead.found, self._thing, self._ground)

    def _is_reversed(self, lead: Lead) -> bool:
        fit = self._ground.paraphrases.fit
        backwards = fit(self._asked.turned(), lead.relation, lead.outgoing).score
        return bool(self._anchors) and backwards > max(
            PLAUSIBLE, fit(self._asked, lead.relation, lead.outgoing).score
        )

    def _score(self, lead: Lead, sentence: str) -> float:
        if not all(_is_named_in(each, sentence) for each in self._anchors[1:]):
            return 0
        topics = [each.party.thing.words for each in self._topics]
        about = f"{sentence} {lead.near.name}"
        if not all(
            mentions(about, word)
            for topic in topics
            for each in topic
            if each.istitle()
            for word in each.split()
        ):
            return 0  # the Lindgren wedding is not just any wedding
        if self._asked.is_noun and self._asked.rest:
            topics.append(self._asked.rest)
        in_fact = [any(self._has_word(lead, word) for word in topic[-2:]) for topic in topics]
        if self._asked.is_noun and self._asked.rest and not in_fact[-1] and not self._anchors:
            return 0
        if topics and not any(in_fact) and lead.near.common:
            return 0  # the fact is about something else in the same sentence
        if not all(
            held or mentions(sentence, topic[-1]) for held, topic in zip(in_fact, topics, strict=True)
        ):
            return 0
        in_full = all(mentions(sentence, word) for topic in topics for word in topic)
        bonus = 0.01 * all(in_fact) + 0.005 * in_full + 0.002 * self._fits_noun(lead, sentence)
        support = self._support(lead, sentence, on_topic=any(in_fact) or len(self._anchors) > 1)
        return support + bonus if support > _VAGUE or (support and (in_full or len(topics[0]) < 2)) else 0

    def _support(self, lead: Lead, sentence: str, *, on_topic: bool) -> float:
        asked, ground = self._asked, self._ground
        is_light = asked.head in words("catch_all_verbs")
        # The lexicon's relations are reliably extracted, so where one is missing, it was not said.
        is_listed = ground.paraphrases.is_known(asked) and not on_topic
        if (
            asked.is_noun
            and asked.rest
            and lead.told[-1:] == [asked.head]
            and not all(any(mentions(word, each) for word in (*asked.rest, asked.head)) for each in lead.told)
        ):
            return 0  # the day nurse is not the night nurse
        is_asked = any(mentions(word, asked.head) for word in lead.words)
        if not is_light and is_asked and not self._takes_the_other_side(lead):
            return _NAMED
        if asked.is_noun and answer_type.is_called(lead.found, asked.head, ground) and lead.near.id != SELF:
            return _NAMED
        if on_topic and any(
            ground.paraphrases.fit(each, lead.relation, lead.outgoing).score > PLAUSIBLE
            for each in self._from_here(lead)
        ):
            return _REWORDED
        if is_listed or self._takes_the_other_side(lead):
            return 0
        if not is_light and self._is_like(lead, on_topic=on_topic):
            return _ALIKE
        if (
            not is_light
            and mentions(sentence, asked.head)
            and not ground.is_explained(lead.found.fact, asked.head)
        ):
            return _TOLD
        if asked.is_noun:  # whoever does the makeup is the makeup artist
            is_a_doer = "person" in ground.lexicon.kinds(asked.head) or asked.head.endswith(AGENT_ENDINGS)
            return _VAGUE if on_topic and is_a_doer and asked.rest and self._only_sees_to_it(lead) else 0
        if on_topic and (is_light or self._only_sees_to_it(lead)):
            return _VAGUE
        if (
            is_light
            and self._anchors
            and asked.near in (PATIENT, "for")
            and (self._only_sees_to_it(lead) or (asked.head, lead.relation) == ("use", "RUNS_ON"))
        ):
            return _VAGUE  # whoever QA is outsourced to does the QA
        return _VAGUE if is_light and self._fits_noun(lead, sentence) else 0

    def _only_sees_to_it(self, lead: Lead) -> bool:
        """True of "is by", "handles" and "goes to"; not of "is in", which says where rather than who."""
        is_vague = not lead.told or self._ground.paraphrases.verb_of(lead.relation) in words(
            "catch_all_verbs"
        )
        return is_vague and not lead.relation.endswith(("_IN", "_AT", "_ON"))

    def _from_here(self, lead: Lead) -> list[Frame]:
        """To ask who supplies the feed is to ask who supplies *us*, whatever the preposition."""
        if lead.near.common:
            return [self._asked]
        return [
            replace(self._asked, near=role)
            for role in (PATIENT, AGENT, "to", "from", "for")
            if role != self._asked.far
        ]

    def _takes_the_other_side(self, lead: Lead) -> bool:
        """Whoever we buy from doesn't buy, and where milk goes to is not where it comes from."""
        asked = self._asked
        told = self._ground.paraphrases.frames(lead.relation, lead.outgoing)
        if not told or asked.is_noun or told[0].is_noun:
            return False
        return {asked.far, told[0].far} == {"from", "to"} or (
            mentions(told[0].head, asked.head) and (asked.far == AGENT) != (told[0].far == AGENT)
        )

    def _is_like(self, lead: Lead, *, on_topic: bool) -> bool:
        """Likeness may say that two verbs mean the same, but the parties' roles must agree without it."""
        asked, paraphrases = self._asked, self._ground.paraphrases
        for told in paraphrases.frames(lead.relation, lead.outgoing)[:1]:
            if asked.is_noun and told.is_noun and not on_topic:
                return False  # a cardiologist is very like a neurologist
            if likeness(asked.phrase, told.phrase) > _CLOSE_WORDS and (
                on_topic or paraphrases.lines_up(asked, told)
            ):
                return True
        return lead.near.common and not self._topics and likeness(asked.phrase, lead.near.name) > _CLOSE_NOUNS

    def _has_word(self, lead: Lead, word: str) -> bool:
        """Likeness counts for nothing between two listed nouns, as a dog is very like a cat."""
        kinds = self._ground.lexicon.kinds
        return any(
            mentions(each, word)
            or (not (kinds(each) and kinds(word)) and likeness(each, word) > _CLOSE_NOUNS)
            for each in lead.words
        )

    def _fits_noun(self, lead: Lead, sentence: str) -> bool:
        """Whether something shows that the answer is the "paper" or "band" that is asked for."""
        thing, noun = self._thing, self._thing.noun
        if not noun or self._asked.head == noun:
            return False
        return (
            self._has_word(lead, noun)
            or answer_type.is_surely(lead.found, thing, self._ground)
            or mentions(sentence, noun)
        )


def _is_plain(known: Known) -> bool:
    """Whether a party's words can stand for it. Those of an unknown name, or of a whole clause, can't."""
    thing = known.party.thing
    is_name = thing.proper or any(word[0].isupper() and not word.isupper() for word in thing.words[-1:])
    return bool(known.found) or not (
        is_name or thing.conditions or thing.owner not in (None, ME) or "person" in thing.kinds
    )


def _is_named_in(known: Known, sentence: str) -> bool:
    return any(
        names.occurrences(word, sentence)
        for each in known.found
        for word in (each.name, each.name.split()[0])
    )
