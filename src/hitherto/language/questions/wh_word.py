"""What the word "who", "which" or "where" asks for, and the part that this plays in its clause."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from hitherto.language.lexicon.frames import AGENT, ANY, HOW, PATIENT, WHEN, WHERE
from hitherto.language.parser.grammar.clauses import Clause
from hitherto.language.parser.grammar.nouns import Noun
from hitherto.language.parser.syntax import Sentence, Word
from hitherto.language.questions.logical_form import Thing
from hitherto.language.questions.noun_phrases import Reader

_ADVERBS = {"where": WHERE, "when": WHEN, "how": HOW}
_KINDS = {
    "who": {"someone"},
    "whom": {"someone"},
    "whose": {"someone"},
    "where": {"somewhere"},
    "when": {"time"},
}
_MEASURES = ("many", "much", "old", "long", "often")


def question_word(sentence: Sentence) -> Word | None:
    return next((word for word in sentence.words if word.tag[0] == "W" and not _is_relative(word)), None)


def head_of(wh: Word) -> Word:
    """The head of the phrase that asks: the "services" of "how many services"."""
    word = wh
    while word.head and word.dep in ("det", "amod", "advmod", "poss") and not word.head.is_verb:
        word = word.head
    return word


def _is_relative(wh: Word) -> bool:
    return wh.lower == "that" or (
        wh.index > 1 and any(each.dep in ("relcl", "advcl") for each in wh.ancestors())
    )


@dataclass(frozen=True)
class Asked:
    wh: Word
    clause: Clause
    reader: Reader

    @property
    def head(self) -> Word:
        return self.reader.asking or self.wh

    @property
    def verb(self) -> str:
        return self.clause.verb.lemma

    @cached_property
    def others(self) -> list[Word]:
        """The clause's own noun phrases, but for the one that asks."""
        return self.reader.noun_phrases(self.clause)

    @property
    def measure(self) -> str | None:
        following = self.reader.sentence.words[self.wh.index + 1 : self.wh.index + 2]
        return next(
            (each.lower for each in following if self.wh.lower == "how" and each.lower in _MEASURES), None
        )

    @property
    def is_bare_be(self) -> bool:
        """True of "Who is Dana's boss?"; not of "Who is allergic?" or "Who is managed by Dana?"."""
        rest = self.clause.complement
        is_adjective = rest is not None and not rest.is_noun and rest is not self.head
        return self.verb == "be" and not is_adjective and not self.clause.passive

    @cached_property
    def sought(self) -> Thing:
        """What sort of thing the answer is, before anything that the clause says of it."""
        word = self.head
        group = dict(Noun(word).prepositions).get("of")
        if group and (word is self.wh or word.lemma in ("kind", "type", "sort", "one", "many")):
            word = group  # "which of the kids"
        if not word.is_noun or self.wh.lower == "whose":
            return Thing(kinds=frozenset({"amount"} if self.measure else _KINDS.get(self.wh.lower, ())))
        noun = Noun(word)
        plain = tuple(each.lower for each in (*noun.modifiers, word) if each.lower not in _MEASURES)
        kinds = self.reader.lexicon.kinds(word.lower)
        return Thing(noun=word.lemma, kinds=kinds, plural=noun.plural and not group, words=plain)

    @cached_property
    def role(self) -> str:
        """The part that the answer plays in the clause."""
        found = self.clause
        if preposition := self._preposition():
            before = self.reader.sentence.words[preposition.index - 1].lower
            word = "out of" if (before, preposition.lower) == ("out", "of") else preposition.lower
            return AGENT if word == "by" and found.passive else word
        if self.wh.lower in _ADVERBS and not (self.measure and self.head.is_noun):
            return ANY if self.measure else _ADVERBS[self.wh.lower]
        if self._is_subject():
            return PATIENT if found.passive else AGENT
        return ANY if found.passive and found.subject is not self.head else PATIENT

    def _is_subject(self) -> bool:
        is_first = not any(word.index < self.clause.verb.index for word in self.others)
        return self.head.dep in ("nsubj", "nsubjpass") and is_first

    def _preposition(self) -> Word | None:
        """The one before the phrase that asks, or else one left at the end: "Who does Dana report to?"."""
        if self.head.dep == "pobj":
            return self.head.head
        last = self.reader.sentence.words[-2]
        if (
            last.tag not in ("IN", "TO")
            or last.lower == "before"
            or (self._is_subject() and self.verb != "be")
        ):
            return None
        in_a_clause = self.verb == "be" and any(each.dep in ("relcl", "acl") for each in last.ancestors())
        return None if in_a_clause else last
