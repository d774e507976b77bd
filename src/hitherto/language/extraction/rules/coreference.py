"""Resolve "she", "it", "they" and "there" to their antecedents."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache

from hitherto.language.lexicon.words import words
from hitherto.language.models.encoder import default_encoder
from hitherto.model.claims import Mention

_SHE = frozenset({"she", "her", "hers"})
_HE = frozenset({"he", "him", "his"})
_IT = frozenset({"it", "its"})
_THEY = frozenset({"they", "them", "their", "theirs"})
PRONOUNS = _SHE | _HE | _IT | _THEY
_CLEARLY_GENDERED = 0.04
_REACH = 2
"""How many sentences back a pronoun can point."""


@dataclass(frozen=True, slots=True)
class Antecedent:
    mentions: tuple[Mention, ...]
    """Several for "Mina and Joel"."""
    rank: int
    """0 for a subject, 1 for an object, 2 for anything else."""
    position: int = 0
    plural: bool = False
    introduced: bool = False
    """The sentence brings it in as something new: "a fish line called Firefly"."""


@dataclass(slots=True)
class Discourse:
    sentences: list[list[Antecedent]] = field(default_factory=list)

    def topic(self) -> tuple[Mention, ...]:
        """The subject of the sentence before."""
        before = self.sentences[-2] if len(self.sentences) > 2 else []
        return next((each.mentions for each in before if each.rank == 0), ())

    def just_named(self) -> tuple[Mention, ...]:
        """The chief thing with a name, but not a person, that the sentence before spoke of."""
        before = self.sentences[-2] if len(self.sentences) > 2 else []
        things = [
            each for each in before if not each.mentions[0].common and each.mentions[0].type != "Person"
        ]
        return (
            min(things, key=lambda each: (each.mentions[0].type == "Location", each.rank)).mentions[:1]
            if things
            else ()
        )

    def has_a_named_thing(self) -> bool:
        """Whether "it" in the next sentence could mean something with a name."""
        near = (each.mentions[0] for sentence in self.sentences[-_REACH:] for each in sentence)
        return any(not each.common and each.type != "Person" for each in near)

    def resolve(
        self, pronoun: str, position: int, *, besides: tuple[Mention, ...] = ()
    ) -> tuple[Mention, ...]:
        *earlier, current = self.sentences[-_REACH - 1 :]
        nearest_first = [[each for each in current if each.position < position], *reversed(earlier)]
        for antecedents in nearest_first:
            fitting = [
                each
                for each in sorted(
                    antecedents,
                    key=lambda each: (
                        not (each.introduced and pronoun in _IT),
                        each.rank,
                        -len(each.mentions),
                    ),
                )
                if each.mentions != besides and _fits(pronoun, each)
            ]
            if pronoun in _SHE | _HE:
                fitting = [
                    each for each in fitting if not _is_other_gender(pronoun, each.mentions[0].name)
                ] or (fitting if len(fitting) == 1 and antecedents is not nearest_first[0] else [])
            elif pronoun in _THEY and not any(each.rank == 0 for each in fitting):
                fitting = _couple(antecedents) or fitting or _lone_name(antecedents)
            if fitting:
                return fitting[0].mentions
        return _mistyped_name(pronoun, earlier[-1], besides) if earlier and pronoun in _SHE | _HE else ()


def _fits(pronoun: str, antecedent: Antecedent) -> bool:
    first, *others = antecedent.mentions
    if pronoun in _THEY:
        return bool(others) or antecedent.plural or first.type == "Organization"
    if others or antecedent.plural:
        return False
    if pronoun == "there":
        return first.type in ("Location", "Organization") or (first.type != "Person" and not first.common)
    if pronoun in _IT:
        return first.type != "Person" and first.name not in words("vague_nouns")
    return first.type == "Person" or "pet" in first.kinds or (first.type is None and not first.common)


def _couple(antecedents: list[Antecedent]) -> list[Antecedent]:
    """Agnieszka is married to Rohan. They live in Reading."""
    people = dict.fromkeys(each.mentions[0] for each in antecedents if each.mentions[0].type == "Person")
    return [Antecedent(tuple(people), 0)] if len(people) == 2 else []


def _lone_name(antecedents: list[Antecedent]) -> list[Antecedent]:
    """Halvorsen is on the Silver plan. They use FleetLens. The tagger often takes a firm for a person."""
    return [each for each in antecedents if each.rank == 0 and not each.mentions[0].common]


def _mistyped_name(
    pronoun: str, before: list[Antecedent], besides: tuple[Mention, ...]
) -> tuple[Mention, ...]:
    """Rodel works at Fenn. He grew up in Cebu. The tagger takes many a first name for a place or a firm."""
    first = next((each.mentions[0] for each in _lone_name(before) if each.mentions != besides), None)
    return (first,) if first and " " not in first.name and not _is_other_gender(pronoun, first.name) else ()


def _is_other_gender(pronoun: str, name: str) -> bool:
    if name.lower().startswith(("dr ", "dr. ", "prof")):
        return False
    return _femininity(name) * (1 if pronoun in _SHE else -1) < -_CLEARLY_GENDERED


@lru_cache(maxsize=1024)
def _femininity(name: str) -> float:
    """The encoder has met most first names and words like "aunt", so no list of them is needed."""
    vector, she, he = default_encoder().embed([name.split()[0], "she, a woman", "he, a man"])
    return float(vector @ (she - he))
