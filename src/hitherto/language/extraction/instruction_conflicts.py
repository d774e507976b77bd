"""Whether a later standing instruction replaces an earlier one. In doubt, both stand."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from hitherto.language.extraction.instructions import cue, wording
from hitherto.language.text.terms import content_terms

_FORBIDS = re.compile(r"\b(?:never|don't|do not|stop|avoid|no more|must not|should not)\b")
_REJECTED = re.compile(r"(?:\binstead of|\brather than|(?:,| and) (?:not|never))\s([^,;]+)")
_ADDRESS = re.compile(r"\b(?:call me|address me as|refer to me as)\b")
_WORD = re.compile(r"do not\b|[\w'+#]+")
_ALIKE = {"do not": "never", "don't": "never"}
_NUMBER = -1


@dataclass(frozen=True, slots=True)
class _Gist:
    topic: frozenset[str]
    rejected: frozenset[str]
    forbids: bool
    instead: bool
    names_the_user: bool
    words: tuple[str, ...]


def overrules(later: str, earlier: str, *, lifts: bool = False) -> bool:
    new, old = _gist(later), _gist(earlier)
    if not (new.topic and old.topic):
        return later.casefold() == earlier.casefold()
    if lifts:
        return new.topic <= old.topic | old.rejected
    if new.topic == old.topic:
        return True  # It is said again, or reversed.
    if old.forbids or new.forbids:
        return False
    return (
        (new.names_the_user and old.names_the_user)
        or _rejects(new, old)
        or _chooses_otherwise(new, old)
        or (new.instead and len(new.topic & old.topic) * 2 >= max(len(new.topic), len(old.topic)))
    )


def repeats(one: str, other: str) -> bool:
    """Whether only their lead-ins differ. It is stricter than `overrules`, as it decides what is erased."""
    first, second = _gist(one), _gist(other)
    if not first.topic:
        return one.casefold() == other.casefold()
    return first.words == second.words


def _rejects(new: _Gist, old: _Gist) -> bool:
    """Use pnpm instead of npm."""
    kept_apart = new.topic - old.topic
    return bool(new.rejected & old.topic) and (old.topic <= new.topic | new.rejected or len(kept_apart) == 1)


def _chooses_otherwise(new: _Gist, old: _Gist) -> bool:
    """Answer in German, after "Answer in French". "Write to Jonas in German" is narrower, and is none."""
    come, gone = (set(map(_choice, terms)) for terms in (new.topic - old.topic, old.topic - new.topic))
    if _NUMBER in come:
        return come == gone == {_NUMBER} and bool(new.topic & old.topic)
    return bool(come) and None not in come and come <= gone


def _choice(term: str) -> int | None:
    return _NUMBER if term.isdigit() else _choices().get(term)


@lru_cache(10_000)
def _gist(text: str) -> _Gist:
    text = text.lower().replace("’", "'")
    for name in ("lifting", "declaring", "lasting", "leading"):
        text = cue(name).sub(lambda found: found[0] if found[0] in ("instead", "and") else " ", text)
    wanted = _REJECTED.sub(" ", text)
    return _Gist(
        topic=_topic(wanted),
        rejected=_topic(" ".join(_REJECTED.findall(text))),
        forbids=bool(_FORBIDS.search(wanted)),
        instead="instead" in wanted,
        names_the_user=bool(_ADDRESS.search(text)),
        words=tuple(_ALIKE.get(word, word) for word in _WORD.findall(text) if word != "always"),
    )


def _topic(text: str) -> frozenset[str]:
    return frozenset(content_terms(text)) - _light()


@cache
def _light() -> frozenset[str]:
    return frozenset(content_terms(" ".join(wording()["light"])))


@cache
def _choices() -> dict[str, int]:
    groups = enumerate(wording()["choices"])
    return {term: number for number, group in groups for term in content_terms(" ".join(group))}
