"""How well a link of a question reads as a relation, and which of its words are then left over."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from hitherto.language.lexicon.frames import AGENT, HOLDER, OWNER, PATIENT, Frame
from hitherto.language.lexicon.paraphrase import Fit, paraphrases
from hitherto.language.lexicon.phrases import spaced
from hitherto.language.lexicon.relations import Lexicon
from hitherto.language.lexicon.roots import AGENT_ENDINGS, roots
from hitherto.language.lexicon.words import words
from hitherto.language.questions.chains.links import Link
from hitherto.language.text.lemmas import is_english, lemma

_REWORDED = 0.98


@lru_cache(maxsize=16384)
def fit(link: Link, relation: str, outgoing: bool, lexicon: Lexicon) -> Fit:
    """`outgoing` says that the things reached so far are the relation's subjects."""
    best = Fit()
    for place, (frame, spare) in enumerate(_frames(link, relation, lexicon)):
        found = paraphrases(lexicon).fit(frame, relation, outgoing)
        score = found.score * (_REWORDED if place else 1)
        if score > best.score:
            best = Fit(score, (*spare, *found.unsaid, *link.also))
    return best


def _frames(link: Link, relation: str, lexicon: Lexicon) -> Iterator[tuple[Frame, tuple[str, ...]]]:
    if link.near is None:
        return
    if not link.is_noun:
        frame = Frame(link.words[0], link.near, link.far)
        yield from ((each, ()) for each in _loosened(frame))
        return
    said = tuple(word for word in link.words if word != "of")
    head = link.words.index("of") - 1 if "of" in link.words else len(said) - 1
    if len(said) > 1:
        yield Frame(said[head], link.near, link.far, said[:head] + said[head + 1 :]), ()
    # Any word may be the one that counts: "capital city", "film genre", "country of birth".
    for place, word in enumerate(said):
        spare = said[:place] + said[place + 1 :]
        frame = Frame(word, link.near, link.far)
        yield frame, (*spare, word) if word in words("classifiers") else spare
        yield replace(frame, head=f"{word}s"), spare  # "headquarters" has no singular
        if (
            link.near == OWNER
            and len(said) == 1
            and word in words("classifiers")
            and "location" in lexicon.kinds(word)
        ):
            yield Frame("be", AGENT, "in"), said  # a town's country is the one that it is in
        yield from ((loose, spare) for each in _as_verbs(frame) for loose in _loosened(each))
        *first, last = spaced(relation).removeprefix("has ").split()
        if len(first) > 1 and word == "".join(each[0] for each in (*first, last)):
            yield replace(frame, head=last, rest=tuple(first)), spare  # "CEO"


def _as_verbs(noun: Frame) -> Iterator[Frame]:
    """A thing's director directs it."""
    if noun.head.endswith(AGENT_ENDINGS):
        roles = {OWNER: PATIENT, HOLDER: AGENT}
        for verb in sorted({root + ending for root in roots(noun.head) for ending in ("", "e")}):
            if verb != noun.head and is_english(verb):
                yield Frame(verb, roles[noun.near], roles[noun.far])


def _loosened(frame: Frame) -> Iterator[Frame]:
    """People drop an "in": "the films acted by Ada". And what opens in May is opened in May."""
    yield frame
    for turned in (False, True):
        facing = frame.turned(turned)
        if facing.near == AGENT and facing.far == PATIENT:
            yield replace(facing, far="in").turned(turned)
        elif facing.near == AGENT and facing.far == "when":
            yield replace(facing, near=PATIENT).turned(turned)
        elif facing.near == PATIENT and facing.far != AGENT:
            yield replace(facing, near=AGENT).turned(turned)
        if facing.far in ("on", "at"):
            yield replace(facing, far="in").turned(turned)


def is_vague(phrase: str) -> bool:
    """Whether a verb or a relation says only that two things are tied, so that a noun must say how."""
    return lemma(spaced(phrase).split()[0], "VBD") in words("chain_vague")
