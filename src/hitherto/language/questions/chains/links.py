"""What each phrase of a question may be: a step along a relation, or a word for the things reached so far.

Direction comes from word order and small words alone: in "directed by Ada" and "Ada directed", Ada acts.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from hitherto.language.lexicon.frames import AGENT, ANY, HOLDER, OWNER, PATIENT, WHEN, WHERE
from hitherto.language.lexicon.phrases import PREPOSITIONS
from hitherto.language.lexicon.roots import AGENT_ENDINGS
from hitherto.language.lexicon.words import words
from hitherto.language.questions.chains.chunks import ASKING, OWNING, THEIR, Cut, Part

OPENS_A_CLAUSE = (*ASKING, "whose", "that", "be", "do", "have", "can")


@dataclass(frozen=True, slots=True)
class Link:
    words: tuple[str, ...]
    is_noun: bool = True
    near: str | None = None
    """The role that the things reached so far have in it, if it can be a step."""
    far: str = ANY
    must_step: bool = False
    """It can't be a mere description: "the manager of Ada" is not Ada, even if she is a manager."""
    also: tuple[str, ...] = ()
    """A noun that goes with it: the "lumber" of "buy lumber for"."""
    introduces: bool = False
    """It only says what the name is a name of: "the album Blue"."""


def link_at(cut: Cut, place: int) -> list[Link]:
    """The chunk's links. What two things share takes two, there and back; a small word mostly has none."""
    chunk = cut[place]
    if chunk.part is Part.VERB:
        if chunk.words == ("share",) and _is_shared(cut, cut.next(place)):
            return []
        return _jointly(cut, place, _verb(cut, place))
    if chunk.part is not Part.NOUN:
        return _bare_preposition(cut, place)
    if _is_an_object(cut, place) or (cut[place - 1].small in THEIR and place < cut.name):
        return []
    if _is_shared(cut, place):
        return [_owned(chunk.words), _held(chunk.words)]
    return _jointly(cut, place, _noun(cut, place))


def is_displaced(cut: Cut, place: int) -> bool:
    """In "when did the shops open whose owner is Ada", the verb comes before the rest of its subject."""
    return cut[place].part is Part.VERB and cut[place + 1].small in ("whose", "that")


def _verb(cut: Cut, place: int) -> Link:
    after = cut.next(place)
    also = cut[after].words if _is_an_object(cut, after) else ()
    following = (cut.after(after) if also else cut[after]).small
    passive = cut[place].participle and not also and _is_passive(cut, place)
    subject = PATIENT if passive or following == "by" else AGENT
    other = following if following in PREPOSITIONS else None
    other = AGENT if other == "by" else PATIENT if also and other == "for" else other
    if place < cut.name and not is_displaced(cut, place):
        near, far = other or PATIENT, subject
    else:
        near, far = subject, other or _fronted(cut, place, passive=passive)
    return Link(cut[place].words, False, near, far, cut[place].is_full_verb, also)


def _is_passive(cut: Cut, place: int) -> bool:
    before, after = cut.before(place), cut.after(place)
    if after.part in (Part.NOUN, Part.NAME) or after.small in ASKING:
        return False
    if before.small == "be" or cut.smalls(place - 2, place) == ["be", "it"]:
        return True
    if place < cut.name:  # "The sport associated with Ada" is passive; "which actor starred in Jaws" is not.
        return before.part is Part.NOUN and cut[cut.next(place, -1) - 1].small not in (*ASKING, "whose")
    openers = [small for small in cut.smalls(0, cut.name) if small in OPENS_A_CLAUSE]
    return openers[-1:] == ["be"] or (openers[1:2] == ["be"] and cut.next(place) >= len(cut))


def _fronted(cut: Cut, place: int, *, passive: bool) -> str:
    """The role of what was moved to the front: "in which city", "the town where", "when"."""
    if cut.after(place).part is Part.NOUN or cut.after(place).small in ASKING:
        return PATIENT
    if fronts := [each for each in range(place, -1, -1) if cut[each].small in ASKING]:
        # Clauses close in the reverse of the order in which they open.
        closed = sum(chunk.part is Part.VERB for chunk in cut.chunks[cut.name : place])
        is_main = cut.next(place) >= len(cut) and cut[fronts[-1]].small in (WHERE, WHEN)
        front = fronts[-1] if is_main else fronts[min(closed, len(fronts) - 1)]
        if cut[front].small in (WHERE, WHEN):
            return cut[front].small
        if cut[front - 1].small in PREPOSITIONS:
            return cut[front - 1].small
    return ANY if passive else PATIENT


def _noun(cut: Cut, place: int) -> Link:
    said, before, after = cut[place].words, cut.before(place), cut[place + 1]
    if before.small == "whose":  # "the films whose director", but "the country whose citizenship is held by"
        is_had = any(chunk.words == ("hold",) for chunk in cut.chunks[place + 1 : place + 4])
        return _owned(said) if is_had else _held(said)
    if after.small in OWNING and cut[place + 2].small in THEIR:  # the actors in their films
        return replace(_held(said), also=cut[place + 3].words)
    return _noun_before_the_name(cut, place) if place < cut.name else _noun_after_the_name(cut, place)


def _noun_before_the_name(cut: Cut, place: int) -> Link:
    said, after = cut[place].words, cut[place + 1]
    if _is_a_work(cut, place):
        return replace(_held(cut.after(place + 1).words), also=said)
    if after.small in OWNING and cut[place + 2].small not in ("which", "whom"):
        return _owned(said)
    if after.small == "that" and any(small in THEIR for small in cut.smalls(place, cut.name)):
        return _owned(said)
    if cut.before(place).small in ("what", "which") and after.small == "be":
        return _owned(said) if _is_the_predicate(cut, place) else Link(said)
    if after.part is Part.NAME and cut[place + 2].part is not Part.VERB and cut[place + 2].small != "be":
        return Link(said, introduces=True)
    return replace(_owned(said), must_step=False) if after.small == "the" else Link(said)


def _noun_after_the_name(cut: Cut, place: int) -> Link:
    said, before, after = cut[place].words, cut.before(place), cut[place + 1]
    if after.small in OWNING and before.part is not Part.VERB and before.small not in PREPOSITIONS:
        return _held(said)  # what is Ada the director of
    if before.small == "be" and cut[place - 1].small in ("a", "an") and after.part is not Part.VERB:
        return _held(said) if WHERE in cut.smalls() else Link(said)  # the club where Ada is a member
    if before.small in ASKING and cut.smalls(place - 3, place - 1) == ["be", "in"]:
        return _owned(said)  # the book is in which language
    if before.small in ("'s", "have") or before.part is Part.NAME or before.words[0] in ("hold", "receive"):
        return _owned(said)
    return replace(_owned(said), must_step=False) if before.small == "be" else Link(said)


def _owned(said: tuple[str, ...]) -> Link:
    """From Ada to Ada's manager."""
    return Link(said, True, OWNER, HOLDER, must_step=True)


def _held(said: tuple[str, ...]) -> Link:
    """From Ada to those whose manager she is."""
    return Link(said, True, HOLDER, OWNER, must_step=True)


def _is_the_predicate(cut: Cut, place: int) -> bool:
    """True of "what genre is Jaws", but "which city is the capital of Peru" has another step."""
    subject = cut.next(place + 1)
    is_equated = cut[subject].part is Part.NOUN and cut[subject + 1].small in (*OWNING, "'s")
    rest = cut.chunks[max(attached(cut), default=cut.name) + 1 :]
    return not is_equated and all(chunk.small in ("in", "of") for chunk in rest)


def attached(cut: Cut) -> range:
    """What hangs on the name from the right, and so binds first: "Ada's team's lead", "the Jaws director"."""
    start = end = cut.name + 1
    while cut[end].small == "'s" and cut[end + 1].part is Part.NOUN:
        end += 2
    if end == start and cut[end].part is Part.NOUN:
        end += 1
    elif cut[cut.name - 1].small in OWNING and "be" in cut.smalls(0, cut.name) and len(cut) == end + 2:
        is_compound = cut[end].is_full_verb and cut[end].participle and cut[end + 1].part is Part.NOUN
        end += 2 * is_compound  # what are the dates of Ada directed films
    return range(start, end)


def _is_an_object(cut: Cut, place: int) -> bool:
    """A noun that only fills out its verb: "wrote the music for", "made films with"."""
    verb, following = cut.before(place), cut[place + 1].small
    if cut[place].part is not Part.NOUN or not verb.is_full_verb or verb.words == ("share",):
        return False
    return following in ("with", "together") or (following == "for" and not _is_a_work(cut, place))


def _is_a_work(cut: Cut, place: int) -> bool:
    """The books of the author are what the author is the author of."""
    maker = cut.after(place + 1)
    return (
        cut[place].words[-1] in words("chain_works")
        and cut[place + 1].small in ("of", "for")
        and maker.part is Part.NOUN
        and maker.words[-1].endswith(AGENT_ENDINGS)
    )


def _is_shared(cut: Cut, place: int) -> bool:
    before = cut.before(place)
    return cut[place].part is Part.NOUN and (
        (before.words == ("share",) and cut[place + 1].small in ("with", "of", "as"))
        or (before.small == "have" and cut[place - 1].small == "same")
    )


def _jointly(cut: Cut, place: int, link: Link) -> list[Link]:
    """Whoever co-wrote with Ada wrote what Ada wrote."""
    is_joint = link.words[-1].startswith("co-")
    plain = replace(link, words=(*link.words[:-1], link.words[-1].removeprefix("co-")))
    if link.is_noun:
        return [_held(plain.words), _owned(plain.words)] if is_joint and link.near else [link]
    if (is_joint or "together" in cut.smalls(place + 1, place + 3)) and "with" in (link.near, link.far):
        return [replace(plain, near=AGENT, far=PATIENT), replace(plain, near=PATIENT, far=AGENT, also=())]
    return [link]


def _bare_preposition(cut: Cut, place: int) -> list[Link]:
    """Which books are about Ada? What is Jaws about?"""
    preposition, before = cut[place].small, cut.before(place)
    if preposition not in PREPOSITIONS or preposition in ("of", "by"):
        return []
    if place < cut.name and before.small == "be":
        return [Link(("be",), False, preposition, AGENT, must_step=True)]
    is_stranded = place == len(cut) - 1 and before.part is Part.NAME and preposition != "in"
    if is_stranded and "do" not in cut.smalls():
        return [Link(("be",), False, AGENT, preposition, must_step=True)]
    return []
