"""What a sentence sets aside: "Zig, not Rust", "Figma instead of Sketch"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from hitherto.language.extraction.rules.sentence_context import End, SentenceContext
from hitherto.language.parser.syntax import Word
from hitherto.model.claims import Assertion, Claim, Mention
from hitherto.model.graph import Stance

_MARKERS = {
    (",", "not"): Stance.WRONG,
    ("(", "not"): Stance.WRONG,
    ("and", "not"): Stance.DENIED,
    ("but", "not"): Stance.DENIED,
    ("rather", "than"): Stance.DENIED,
    ("instead", "of"): Stance.ENDED,
}
_BEFORE_A_NOUN = ("det", "poss", "case", "amod", "compound", "nmod", "prep")


@dataclass(frozen=True, slots=True)
class Rejected:
    noun: Word
    stance: Stance


def detach(scene: SentenceContext) -> Rejected | None:
    """Cut the rejected phrase out of the tree, where the parser may have hung it on anything."""
    words = scene.sentence.words
    for first, second in pairwise(words):
        if (stance := _MARKERS.get((first.lower, second.lower))) is None:
            continue
        rest = words[second.index + 1 :]
        noun = next((word for word in rest if word.dep not in _BEFORE_A_NOUN and word.tag != "IN"), None)
        if noun is None or noun.head is None or not (noun.is_noun or noun.tag == "CD"):
            continue
        for word in (first, second, noun):
            if word.head and word in word.head.children:
                word.head.children.remove(word)
        noun.dep = "npadvmod"
        # What follows a correction is wrong too, as in "Zig, not Rust", even with no "actually" before it.
        return Rejected(noun, stance)
    return None


def denials(rejected: Rejected | None, found: Sequence[Assertion], scene: SentenceContext) -> Iterator[Claim]:
    """The twin of the claim that the rejected phrase stands against."""
    held = [each for each in found if isinstance(each, Claim) and each.stance is Stance.HOLDS]
    if rejected is None or not held:
        return
    for other in scene.ends(rejected.noun):
        twins = [twin for claim in reversed(held) for twin in _twins(claim, other, scene)]
        twin = next(iter(twins), replace(held[-1], object=other))
        yield replace(twin, stance=rejected.stance, sole=None, replaces=None, corrects=False)


def _twins(claim: Claim, other: End, scene: SentenceContext) -> Iterator[Claim]:
    if _is_alike(claim.object, other):
        yield replace(claim, object=other)
    elif isinstance(other, Mention) and claim.subject != scene.speaker and _is_alike(claim.subject, other):
        yield replace(claim, subject=other)


def _is_alike(one: object, other: object) -> bool:
    if isinstance(one, Mention) and isinstance(other, Mention):
        return (one.type == "Person") == (other.type == "Person") and one.common == other.common
    return type(one) is type(other)
