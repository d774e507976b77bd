"""From the network's logits to readings: an intent and the quotes that it needs, with their probability."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hitherto.language.reader.inputs import OF_SPEAKER, QUESTION, Excerpt, Tokens
from hitherto.language.reader.labels import CHOICES, LONGEST_QUOTE, ONE_QUOTE, Intent, Role
from hitherto.language.text.segments import Span
from hitherto.language.text.terms import terms

Logits = NDArray[np.float32]

_NEGLIGIBLE = 0.02
_PAIRS = (Intent.BETWEEN, Intent.DIFFERENCE)
_TIMES = (Role.PAST, Role.FUTURE)
_ROLES = {
    **dict.fromkeys((Intent.DATE, Intent.SINCE, Intent.BETWEEN), _TIMES),
    **dict.fromkeys((Intent.DIFFERENCE, Intent.MEAN), (Role.PLUS,)),
    Intent.SUM: (Role.PLUS, Role.MINUS),
    Intent.COUNT: (Role.NAME, Role.OCCASION, Role.PLUS, Role.MINUS),
}
_OPENING, _CLOSING = "([{\"'“‘*`", ")]}\"'”’*`"
_EDGES = " \t,;:!?"


class Heads(NamedTuple):
    """What the network says of the tokens that it read."""

    intent: Logits
    only: Logits
    """For each token, that the only quote starts there. The first token stands for none."""
    among: Logits
    """That one of several quotes starts there."""
    evidence: Logits
    roles: Logits
    ends: Logits
    """For each start, where its quote ends."""
    keys: Logits
    """For each start of a candidate, where its time or number starts."""


@dataclass(frozen=True, slots=True)
class Quote:
    owner: int
    """The number of its excerpt, or QUESTION."""
    span: Span
    words: str
    """Empty for the day when the excerpt was said."""
    role: Role
    probability: float
    key: Quote | None = None
    """The time or number by which a candidate is chosen."""
    role_probability: float = 1

    def overlaps(self, other: Quote) -> bool:
        (start, end), (other_start, other_end) = self.span, other.span
        return self.owner == other.owner and (
            self.span == other.span or max(start, other_start) < min(end, other_end)
        )


@dataclass(frozen=True, slots=True)
class Reading:
    intent: Intent
    quotes: tuple[Quote, ...]
    probability: float


def softmax(logits: Logits) -> Logits:
    weights = np.exp(logits - logits.max())
    return np.asarray(weights / weights.sum())


def sigmoid(logits: Logits) -> Logits:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def are_namesakes(one: str, other: str) -> bool:
    """Whether one is the other or a shorter form of it, as "Bartek" is of "Bartek Wolny"."""
    words, others = set(terms(one)), set(terms(other))
    return bool(words and others) and (words <= others or others <= words)


@dataclass(frozen=True, slots=True)
class Decoder:
    heads: Heads
    tokens: Tokens
    question: Excerpt
    excerpts: Sequence[Excerpt]

    def readings(self) -> Iterator[Reading]:
        for intent, likelihood in zip(Intent, softmax(self.heads.intent).tolist(), strict=True):
            if likelihood < _NEGLIGIBLE or intent in (Intent.UNKNOWN, Intent.UNSUPPORTED):
                continue
            if intent in (Intent.YES, Intent.NO):
                yield Reading(intent, (), likelihood)
            elif intent in ONE_QUOTE:
                for quote in self._likely(softmax(self.heads.only[1:]), intent):
                    yield Reading(intent, (quote,), likelihood * quote.probability)
            elif (several := self._several(intent)).quotes:
                yield replace(several, probability=likelihood * several.probability)

    def _several(self, intent: Intent) -> Reading:
        found = _merged(self._likely(sigmoid(self.heads.among[1:]), intent), intent)
        chosen = found[:2] if intent in _PAIRS else [each for each in found if each.probability > 0.5]
        if intent in CHOICES and len(chosen) < 2:
            chosen = found[:2]
        probability = prod(each.probability if each in chosen else 1 - each.probability for each in found)
        probability *= prod(
            each.role_probability * (each.key.probability if each.key else 1) for each in chosen
        )
        return Reading(intent, tuple(sorted(chosen, key=lambda each: (each.owner, each.span))), probability)

    def _likely(self, starts: Logits, intent: Intent) -> Iterator[Quote]:
        for start in (np.flatnonzero(starts > _NEGLIGIBLE) + 1).tolist():
            if self.tokens.owners[start] == QUESTION and intent not in CHOICES:
                continue
            key = self._key(start, intent) if intent in CHOICES else None
            for quote in self._from(start, _ROLES.get(intent, (Role.NAME,))):
                yield replace(quote, probability=quote.probability * float(starts[start - 1]), key=key)

    def _key(self, start: int, intent: Intent) -> Quote | None:
        starts = softmax(np.where(self.tokens.owners == QUESTION, -np.inf, self.heads.keys[start]))
        roles = _TIMES if intent in (Intent.FIRST, Intent.LAST) else (Role.PLUS,)
        keys = [
            replace(quote, probability=quote.probability * float(starts[at]))
            for at in np.flatnonzero(starts > _NEGLIGIBLE).tolist()
            for quote in self._from(at, roles)
        ]
        return next(iter(_merged(iter(keys), intent)), None)

    def _from(self, start: int, roles: Sequence[Role]) -> Iterator[Quote]:
        """The quotes that start at a token. One never runs past the end of its line."""
        owner, spans = int(self.tokens.owners[start]), self.tokens.spans[start : start + LONGEST_QUOTE]
        chances = softmax(self.heads.roles[start, list(roles)])
        role, sure = roles[int(chances.argmax())], float(chances.max())
        if not (length := int(np.cumprod(spans[:, 1] > 0).sum())):
            if role in _TIMES:
                yield Quote(owner, (0, 0), "", role, 1)
            elif tuple(spans[0]) == OF_SPEAKER:
                yield Quote(owner, (0, 0), self.excerpts[owner].speaker or "", role, 1)
            return
        text = (self.question if owner == QUESTION else self.excerpts[owner]).text
        for last, probability in enumerate(softmax(self.heads.ends[start, start : start + length]).tolist()):
            span = _whole_words(text, int(spans[0, 0]), int(spans[last, 1]))
            if probability > _NEGLIGIBLE and span[0] < span[1]:
                yield Quote(owner, span, text[slice(*span)], role, probability, role_probability=sure)


def _merged(quotes: Iterator[Quote], intent: Intent) -> list[Quote]:
    """Likeliest first. Quotes that overlap are one, and so are two mentions of a member."""
    places: list[Quote] = []
    for quote in sorted(quotes, key=lambda each: -each.probability):
        at = next((at for at, each in enumerate(places) if each.overlaps(quote)), None)
        if at is None:
            places.append(quote)
        else:
            places[at] = replace(places[at], probability=min(places[at].probability + quote.probability, 1))
    members: list[Quote] = []
    for quote in sorted(places, key=lambda each: -each.probability):
        at = next((at for at, each in enumerate(members) if _same_member(each, quote, intent)), None)
        if at is None:
            members.append(quote)
        else:
            odds = sum(each.probability / (1.0001 - each.probability) for each in (members[at], quote))
            members[at] = replace(members[at], probability=odds / (1 + odds))
    return sorted(members, key=lambda each: -each.probability)


def _same_member(one: Quote, other: Quote, intent: Intent) -> bool:
    is_named = intent not in CHOICES and one.role is other.role is Role.NAME
    # "Milk" and "oat milk" in one note are two things.
    is_alike = one.words.lower() == other.words.lower() or one.owner != other.owner
    return is_named and is_alike and are_namesakes(one.words, other.words)


def _whole_words(text: str, start: int, end: int) -> Span:
    """Out to the ends of words and numbers, and in past stray punctuation."""
    while start < end and text[start] in _EDGES:
        start += 1
    while 0 < start < end and _is_inside_word(text, start):
        start -= 1
    while start < end < len(text) and _is_inside_word(text, end):
        end += 1
    while start < end and (text[end - 1] in _EDGES or _is_full_stop(text[start:end])):
        end -= 1
    for opening, closing in zip(_OPENING, _CLOSING, strict=True):
        inner = text[start + 1 : end - 1]
        if opening in inner or closing in inner:
            if opening != closing and text[start:end].count(opening) > text[start:end].count(closing):
                end += text[end : end + 1] == closing
        else:
            start, end = start + (text[start : start + 1] == opening), end - (text[end - 1 : end] == closing)
    return start, end


def _is_inside_word(text: str, at: int) -> bool:
    pair = text[at - 1 : at + 1]
    in_number = re.search(r"\d[.,:]\d", text[max(at - 2, 0) : at + 2])
    return (pair.isalpha() and all(each < "\u0e00" for each in pair)) or pair.isdigit() or bool(in_number)


def _is_full_stop(words: str) -> bool:
    return words.endswith(".") and not re.search(r"\b(?:\w\.){2,}$", words)
