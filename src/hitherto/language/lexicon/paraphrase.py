"""How well a stored relation answers what a question asks, by the lexicon and by families of words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from hitherto.language.lexicon.frames import Frame, frame, roles_fit
from hitherto.language.lexicon.phrases import Phrase, phrases_in
from hitherto.language.lexicon.relations import Effect, Lexicon, Sense, data
from hitherto.language.lexicon.roots import roots, shares_a_root
from hitherto.language.lexicon.words import words
from hitherto.language.text.lemmas import is_base_verb

SURE = 0.82
"""From this score up, the relation means what was asked. Below it, it only may."""
PLAUSIBLE = 0.55

_SYNONYM, _SAME, _IMPLIED, _NEAR = 0.96, 0.92, 0.88, 0.72
_KIN = 0.95
_NARROWER = 0.9
_CONDITIONAL = 0.96
_TOO_WIDE = frozenset({"job", "person", "time", "location"})


@dataclass(frozen=True, slots=True)
class Fit:
    score: float = 0
    unsaid: tuple[str, ...] = ()
    """Words of the question that the relation's name doesn't account for."""


class Paraphrases:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._by_head: defaultdict[str, list[tuple[Frame, Sense]]] = defaultdict(list)
        self._by_relation: defaultdict[str, list[tuple[Frame, Sense]]] = defaultdict(list)
        for phrase, sense in lexicon.entries():
            if sense.effect is not Effect.ENDS:
                entry = frame(phrase).turned(sense.converse), sense
                self._by_head[entry[0].head].append(entry)
                self._by_relation[sense.relation.name].append(entry)
        self._groups: defaultdict[str, list[tuple[Frame, list[Frame], float]]] = defaultdict(list)
        for member, others, weight in _groups():
            for root in roots(member.head):
                self._groups[root].append((member, others, weight))
        self.fit = lru_cache(maxsize=16384)(self._fit)
        self._rewordings = lru_cache(maxsize=1024)(self._reword)
        self._wordings = lru_cache(maxsize=8192)(lambda relation: list(self._word(relation)))
        self._asked_roots = lru_cache(maxsize=1024)(self._roots_of_asked)
        self._told_roots = lru_cache(maxsize=8192)(self._roots_of_told)

    def _fit(self, asked: Frame, relation: str, outgoing: bool) -> Fit:
        """`asked` has the known end near. `outgoing` says that this end is the relation's subject."""
        best = Fit()
        if self._asked_roots(asked).isdisjoint(self._told_roots(relation)):
            return best  # as for nearly all of the hundreds of relations that a person may have
        for wording, weight in self._rewordings(asked):
            for told, worth, listed in self._wordings(relation):
                if worth == _CONDITIONAL and wording.head != asked.head:
                    continue  # to move to a tool is to use it, but not to move to a city
                score = weight * worth * self._alike(wording, told.turned(not outgoing), listed=listed)
                if weight < SURE and asked.is_noun and told.is_noun and asked.head not in words("kin"):
                    continue  # to compose is nearly to produce, but a composer is no producer
                if score > best.score:
                    best = Fit(score, self._unsaid(asked, told))
        return best

    def _roots_of_asked(self, asked: Frame) -> set[str]:
        return {root for wording, _ in self._rewordings(asked) for root in roots(wording.head)}

    def _roots_of_told(self, relation: str) -> set[str]:
        """All by which `_alike` can find one of its wordings to be like another."""
        heads = {told.head for told, _, _ in self._wordings(relation)}
        return {root for head in heads for root in roots(head) | self._lexicon.kinds(head)}

    def _unsaid(self, asked: Frame, told: Frame) -> tuple[str, ...]:
        if not asked.is_noun or self._is_listed(asked):
            return ()
        return tuple(word for word in asked.rest if not any(shares_a_root(word, each) for each in told.rest))

    def frames(self, relation: str, outgoing: bool) -> list[Frame]:
        """The ways to say a stored relation, plainest first, with the known end near."""
        return [told.turned(not outgoing) for told, _, _ in self._wordings(relation)]

    def verb_of(self, relation: str) -> str:
        return next((each.head for each in self.frames(relation, True)), "")

    def lines_up(self, asked: Frame, told: Frame) -> bool:
        """Whether the two ends would have the same roles in both, if the heads meant the same."""
        one, other = (self._as_verb(each) if each.is_noun else each for each in (asked, told))
        return roles_fit(one, other, loosely=True) > 0

    def is_known(self, asked: Frame) -> bool:
        """Whether the lexicon has a relation for it."""
        return any(True for _ in self._senses(asked))

    def _word(self, relation: str) -> Iterator[tuple[Frame, float, bool]]:
        """The ways to say a stored relation, subject near, and whether each is an entry of the lexicon."""
        known = self._lexicon.relations.get(relation)
        if known is None:
            for place, (phrase, turned) in enumerate(phrases_in(relation)):
                if not (place and self._is_a_deed(phrase, relation)):
                    yield frame(phrase).turned(turned), 1 - 0.01 * place, False
            return
        for told, sense in self._by_relation[relation]:
            plain = sense.effect is Effect.SAYS and not sense.object_kind
            for each in (told, told.turned()) if known.symmetric else (told,):
                yield each, 1 if plain else _CONDITIONAL, True
        for wider, turned in known.kind_of:
            yield from ((told.turned(turned), worth, True) for told, worth, _ in self._wordings(wider))

    def _is_a_deed(self, noun: Phrase, relation: str) -> bool:
        """Whoever TUTORS someone is the tutor. Read as a plural noun, the name would say the reverse."""
        is_verb = relation.isalpha() and relation.endswith("S") and is_base_verb(noun.text)
        return (
            is_verb
            and "person" in self._lexicon.kinds(noun.text)
            and "kin" not in self._lexicon.kinds(noun.text)
        )

    def _reword(self, asked: Frame) -> list[tuple[Frame, float]]:
        found = {asked: 1.0}
        for sense, turned in self._senses(asked):
            relation = sense.relation
            for told, other in self._by_relation[relation.name]:
                if other.effect is Effect.SAYS and not other.object_kind and not sense.object_kind:
                    found.setdefault(told.turned(turned), _SYNONYM * (_NARROWER if _is_open(asked) else 1))
            for wider, flip in relation.kind_of:  # a husband is whoever one is married to
                if self._lexicon.relation(wider).one:
                    found.setdefault(self._by_relation[wider][0][0].turned(turned != flip), _NEAR)
        for wording, weight in list(found.items()):
            if wording.is_noun and wording.rest and wording != asked:
                continue  # an insurance provider is an insurer, but not just any provider
            for akin, worth in self._grouped_with(wording):
                found[akin] = max(found.get(akin, 0), weight * worth)
        return list(found.items())

    def _senses(self, asked: Frame) -> Iterator[tuple[Sense, bool]]:
        for told, sense in self._by_head.get(asked.head, ()):
            for turned in (False, True):
                if told.rest == asked.rest and roles_fit(asked, told.turned(turned), loosely=False) >= 0.99:
                    yield sense, turned

    def _is_listed(self, asked: Frame) -> bool:
        return any(told.rest == asked.rest for told, _ in self._by_head.get(asked.head, ()))

    def _grouped_with(self, asked: Frame) -> Iterator[tuple[Frame, float]]:
        for root in roots(asked.head):
            for member, others, weight in self._groups.get(root, ()):
                for turned in (False, True):
                    if (fit := self._alike(asked, member.turned(turned), listed=False)) > SURE:
                        yield from ((other.turned(turned), weight * fit) for other in others)

    def _alike(self, asked: Frame, told: Frame, *, listed: bool) -> float:
        if asked.head != told.head and not shares_a_root(asked.head, told.head):
            is_a_kind = told.is_noun and asked.head in self._lexicon.kinds(told.head) - _TOO_WIDE
            return _NARROWER if is_a_kind and asked.near == told.near else 0  # a beagle is a pet
        if asked.is_noun and told.is_noun:
            return self._nouns_alike(asked, told) * (asked.near == told.near)
        if listed and (asked.head != told.head or asked.is_noun != told.is_noun):
            return 0  # the lexicon lists each word that it means, so "starter" is not "start at"
        kin = 1.0 if asked.head == told.head and asked.is_noun == told.is_noun else _KIN
        if told.is_noun and told.rest:
            kin *= _NARROWER * _KIN  # a transport supervisor need not supervise whoever has one
        if asked.is_noun or told.is_noun:
            asked, told = (
                self._as_verb(each) if each.is_noun else replace(each, rest=()) for each in (asked, told)
            )
        return kin * roles_fit(asked, told, loosely=not listed) * (asked.rest == told.rest)

    def _nouns_alike(self, asked: Frame, told: Frame) -> float:
        if asked.head != told.head and self._as_verb(asked).near != self._as_verb(told).near:
            return 0  # an employer is no employee
        extra = [word for word in told.rest if not any(shares_a_root(word, each) for each in asked.rest)]
        if asked.rest and (extra or (self._is_listed(asked) and asked.rest != told.rest)):
            return 0  # a social worker is no care worker, and a friend need not be the best
        if extra and any(sense.relation.one for sense, _ in self._senses(asked)):
            return 0  # an office manager is not one's manager
        return _NARROWER if extra or len(asked.rest) != len(told.rest) else 1

    def _as_verb(self, noun: Frame) -> Frame:
        return noun.as_verb(is_person="person" in self._lexicon.kinds(noun.head))


def _is_open(asked: Frame) -> bool:
    return "where" in (asked.near, asked.far)


def _groups() -> Iterator[tuple[Frame, list[Frame], float]]:
    listed = data("paraphrases")
    for name, weight in (("same", _SAME), ("near", _NEAR)):
        for line in listed[name]:
            group = _frames(line)
            yield from ((member, group, weight) for member in group)
    for asked, line in listed["implied"].items():
        yield _frames(asked)[0], _frames(line), _IMPLIED


def _frames(line: str) -> list[Frame]:
    found = []
    for entry in map(str.strip, line.split(",")):
        text = entry.removeprefix("~")
        found.append(
            frame(Phrase(text.removeprefix("the "), noun=text.startswith("the "))).turned(text != entry)
        )
    return found


@cache
def paraphrases(lexicon: Lexicon) -> Paraphrases:
    return Paraphrases(lexicon)
