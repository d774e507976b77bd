"""Who does what to whom. A frame is a phrase reduced to its head word and the roles of its two ends.

Embeddings score "A manages B" and "B manages A" at 0.99, so direction comes from these roles alone.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from hitherto.language.lexicon.phrases import PREPOSITIONS, Phrase
from hitherto.language.lexicon.roots import AGENT_ENDINGS
from hitherto.language.text.lemmas import lemma

# A role is one of these, or a preposition.
AGENT, PATIENT = "agent", "patient"
OWNER, HOLDER = "owner", "holder"
"""In "Kuba's teacher is Ada", Kuba is the owner and Ada the holder."""
WHERE, WHEN, HOW, ANY = "where", "when", "how", "any"
"""What a question asks for without saying by which preposition."""

_OPEN_ROLES = {
    WHERE: ("in", "at", "from", "on", "out of", "to", "for", "into", PATIENT),
    WHEN: ("on", "in", "at", "for", "by", "until", "to", PATIENT),
    HOW: ("by", "via", "through", "with", "on", PATIENT),
}
_LOOSELY_ALIKE = frozenset({"at", "in", "on", "for", "with", "as", "through", "of", "into", "to", PATIENT})
_LOOSE = 0.8


@dataclass(frozen=True, slots=True)
class Frame:
    head: str
    near: str
    """The role of the end that is known, or of a phrase's subject."""
    far: str
    rest: tuple[str, ...] = ()
    """A verb's particles, or the words that narrow a noun: the "product" of "product manager"."""

    @property
    def is_noun(self) -> bool:
        return OWNER in (self.near, self.far)

    @property
    def phrase(self) -> str:
        return " ".join((*self.rest, self.head) if self.is_noun else (self.head, *self.rest))

    def turned(self, turn: bool = True) -> Frame:
        return replace(self, near=self.far, far=self.near) if turn else self

    def as_verb(self, *, is_person: bool) -> Frame:
        """X's coach coaches X, but X's renewal is when X renews."""
        acts = is_person or self.head.endswith(AGENT_ENDINGS)
        roles = {OWNER: PATIENT, HOLDER: AGENT} if acts else {OWNER: AGENT, HOLDER: ANY}
        return Frame(self.head, roles.get(self.near, self.near), roles.get(self.far, self.far))


def frame(phrase: Phrase) -> Frame:
    words = phrase.words
    if phrase.noun:
        head = words.index("of") - 1 if "of" in words[1:] else len(words) - 1
        return Frame(
            words[head], OWNER, HOLDER, tuple(w for w in (*words[:head], *words[head + 1 :]) if w != "of")
        )
    far = PATIENT
    if len(words) > 1 and words[-1] in PREPOSITIONS:
        far, words = (
            ("out of", words[:-2])
            if words[-2:] == ["out", "of"] and len(words) > 2
            else (words[-1], words[:-1])
        )
    if words[0] != "be" or len(words) == 1:
        return Frame(words[0], AGENT, far, tuple(words[1:]))
    verb = lemma(words[1], "VBN")
    if verb == words[1] and verb not in _OWN_PARTICIPLES:
        return Frame(verb, AGENT, far, tuple(words[2:]))  # an adjective
    return Frame(verb, PATIENT, AGENT if far == "by" else far, tuple(words[2:]))


_OWN_PARTICIPLES = frozenset({"set", "put", "run", "read", "let", "cut", "cast", "shut", "split", "spread"})


def roles_fit(asked: Frame, told: Frame, *, loosely: bool) -> float:
    """How well the ends of two frames with like heads line up, from 0 to 1. Never above 0 when reversed."""
    near, far = _role_fit(asked.near, told.near, loosely), _role_fit(asked.far, told.far, loosely)
    if not loosely or (near and far):
        return near * far
    # "Norcrest renews in June" and "Norcrest is renewed in June" have the same thing in front.
    if {asked.near, told.near} == {AGENT, PATIENT} and _are_oblique(asked.far, told.far):
        return _LOOSE * far
    if {asked.far, told.far} == {AGENT, PATIENT} and _are_oblique(asked.near, told.near):
        return _LOOSE * near
    # Whoever a house is insured with insures it.
    for one, other in ((asked, told), (asked.turned(), told.turned())):
        if one.near == other.near == PATIENT and {one.far, other.far} in (
            {AGENT, "with"},
            {AGENT, "through"},
        ):
            return _LOOSE
    return 0


def _are_oblique(*roles: str) -> bool:
    return AGENT not in roles and PATIENT not in roles


def _role_fit(asked: str, told: str, loosely: bool) -> float:
    if asked == told:
        return 1
    if ANY in (asked, told):
        return 0 if AGENT in (asked, told) else 0.95
    if told in (order := _OPEN_ROLES.get(asked, ())):
        return 1 - 0.01 * order.index(told)
    return _LOOSE if loosely and {asked, told} <= _LOOSELY_ALIKE else 0
