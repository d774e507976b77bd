"""Where a text names an entity that is to be forgotten.

Erasing can't be undone, so a plain search won't do: "Orla Quinn" does not name Orla Byrne, and "I will call"
does not name Will.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from hitherto.language.text import names
from hitherto.language.text.segments import Span
from hitherto.language.text.spelling import spelling, widened
from hitherto.model.graph import Entity

_PUNCTUATION = {code: None for code in range(128) if not chr(code).isalnum()} | {ord("&"): "and"}


@dataclass(frozen=True, slots=True)
class Naming:
    certain: Collection[str]
    """The names that mean the entity wherever they stand."""
    likely: Collection[str] = ()
    """Short forms, and names that it shares. They count only in a text that is known to mention it."""
    others: Collection[str] = ()
    """Other entities' names that have one of those inside them."""
    rivals: Collection[str] = ()
    """Other entities' names that have the same letters as one of those, perhaps with other accents."""

    def spans(self, text: str, *, mentioned: bool = False) -> list[Span]:
        forms = (*self.certain, *self.likely) if mentioned else self.certain
        found = [
            span
            for name in forms
            for span in _as_a_name(name, text)
            if not self._is_a_rivals(name, text, span, mentioned=mentioned)
        ]
        longer = [span for name in self.others for span in written(name, text)] if found else []
        return [span for span in found if not any(_inside(span, other) for other in longer)]

    def is_in(self, text: str, *, mentioned: bool = False) -> bool:
        return bool(self.spans(text, mentioned=mentioned))

    def written(self, name: str, text: str) -> list[Span]:
        """Where one of the entity's names stands in the text, in a spelling that fits no rival."""
        return [span for span in written(name, text) if not self._is_a_rivals(name, text, span)]

    def perhaps(self, text: str) -> list[Span]:
        """Where any of the names stands in the text, whatever it means there and however it is marked."""
        forms = (name for name in (*self.certain, *self.likely) if _may_be_in(name, text))
        return [span for name in forms for span in names.lookalikes(name, text)]

    def _is_a_rivals(self, name: str, text: str, span: Span, *, mentioned: bool = False) -> bool:
        """ "Le Hung" may be Lê Hùng or Lê Hưng, so it counts only in a text that mentions this one."""
        if not self.rivals or spelling(found := text[slice(*widened(text, span))]) == spelling(name):
            return False
        fitting = [rival for rival in self.rivals if names.same(rival, found)]
        return any(not mentioned or spelling(rival) == spelling(found) for rival in fitting)


def naming(entity: Entity, own: Collection[str], others: Collection[str]) -> Naming:
    """From all of an entity's names and aliases, and those of the entities that stay."""
    whole = {form for name in own for form in (_in_both_numbers(name) if entity.common else [name])}
    short = {form for name in own for form in short_forms(name, entity)}
    overlapping = {other for other in others if any(written(name, other) for name in whole | short)}
    taken = {(names.key(other), spelling(other)) for other in overlapping}
    shared = {name for name in whole if (names.key(name), spelling(name)) in taken}
    # Orla Byrne may have been plain "Orla" at first, and so may Orla Quinn.
    shared |= {name for name in whole & short if any(written(name, other) for other in overlapping)}
    keys = {names.key(name) for name in whole | short}
    rivals = {other for other in others if names.key(other) in keys}
    return Naming(whole - shared, (short - whole) | shared, overlapping, rivals)


def short_forms(name: str, entity: Entity) -> list[str]:
    """For the person Orla Byrne, "Orla" and "Byrne". For Fenn Logistics, "Fenn"."""
    if entity.common:
        return []
    words = name.split()
    forms = [name.rpartition("/")[2]] if names.is_file(name) else words[1:]
    forms += [" ".join(words[:end]) for end in range(1, len(words))]
    person = entity.type in ("Person", None)
    return [
        form
        for form in dict.fromkeys(forms)
        if len(names.key(form)) > 1 and form != name and names.is_short_for(form, name, person=person)
    ]


def is_named_after(other: Entity, name: str) -> bool:
    """True of "Orla's sister" and "the Graz office", but not of "Graz University", a name of its own."""
    spans = written(name, other.name) if names.key(name) != names.key(other.name) else []
    possessive = any(other.name[end : end + 1] in ("'", "’") for _, end in spans)
    return possessive or (bool(spans) and other.common and not name.islower())


def written(name: str, text: str) -> list[Span]:
    """As `names.occurrences`, but fast enough to put to every text in the memory."""
    return names.occurrences(name, text) if _may_be_in(name, text) else []


def _may_be_in(name: str, text: str) -> bool:
    return not text.isascii() or _longest_word(name) in text.lower().translate(_PUNCTUATION)


@lru_cache(maxsize=256)
def _longest_word(name: str) -> str:
    return max(names.words(name), key=len, default="").translate(_PUNCTUATION)


def _as_a_name(name: str, text: str) -> list[Span]:
    """A name that is also an everyday word counts only with its capital."""
    found = written(name, text)
    capitalised = [span for span in found if not text[slice(*span)].islower()]
    if capitalised == found or name.islower():
        return found
    return capitalised if _is_everyday_word(name) else found


def _is_everyday_word(name: str) -> bool:
    from lemminflect import getAllLemmas

    return bool(getAllLemmas(name.lower()))


def _in_both_numbers(noun: str) -> list[str]:
    one = names.singular(noun)
    plurals = (f"{one}s", f"{one}es", f"{one[:-1]}ies")
    return [noun, one, *(plural for plural in plurals if names.singular(plural) == one)]


def _inside(span: Span, other: Span) -> bool:
    return span != other and other[0] <= span[0] and span[1] <= other[1]
