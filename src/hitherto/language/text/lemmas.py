"""The dictionary form of a word, in lower case."""

from __future__ import annotations

import gzip
import re
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

# Keyed on the word without its apostrophe, so that "dont" and "don't" come out alike.
_SHORT_VERBS = {
    "s": "be", "m": "be", "re": "be", "ai": "be", "ve": "have", "d": "have", "gon": "go",
}  # fmt: skip
_SHORT_MODALS = {"ca": "can", "wo": "will", "sha": "shall", "ll": "will", "d": "would"}
_CLASSES = {"VB": "verb", "NN": "noun", "JJ": "adj", "RB": "adv"}
_INFLECTED = {"VBD", "VBG", "VBN", "VBZ", "NNS", "JJR", "JJS", "RBR", "RBS"}
_AUXILIARIES = {"be", "can", "dare", "may", "must", "ought", "shall", "will"}
_BASE_VERBS = {"VB", "VBP"}


@lru_cache(8192)
def lemma(word: str, tag: str) -> str:
    """A verb's 's is always "be" here: only the tree shows when it is "have"."""
    lower = word.lower().replace("’", "'")
    if full := _in_full(lower, tag):
        return full
    if tag not in _INFLECTED and tag not in _BASE_VERBS:
        return lower
    if listed := _listed(lower, _CLASSES[tag[:2]]):
        return lower if tag in _BASE_VERBS and lower in listed else listed[0]
    prefix, hyphen, last = lower.rpartition("-")
    if prefix and last:
        return prefix + hyphen + lemma(last, tag)
    return _guessed(lower, _CLASSES[tag[:2]]) if tag in _INFLECTED else lower


@lru_cache(1024)
def in_the_past(verb: str, tag: str) -> str | None:
    """The verb's past tense, for VBD, or its participle, for VBN."""
    if preferred := _cells("infl_overrides.csv", f"{verb},{tag},"):
        return preferred[0]
    if verb not in _AUXILIARIES and (forms := _cells("infl_lu.csv.gz", f"{verb},verb,")) and forms[0]:
        return (forms[tag == "VBN"] or forms[0]).split("/")[0].lower()
    from lemminflect import getInflection

    return next(iter(getInflection(verb, tag)), None)


def is_english(word: str) -> bool:
    """Whether the word, in lower case, is in the dictionary as a verb, noun, adjective or adverb."""
    return any(_listed(word, word_class) for word_class in _CLASSES.values())


def is_base_verb(word: str) -> bool:
    """Whether the word, in lower case, can be a verb's dictionary form."""
    return word in _listed(word, "verb")


def is_only_a_noun(word: str) -> bool:
    return bool(_listed(word, "noun")) and not _listed(word, "verb")


def _in_full(lower: str, tag: str) -> str | None:
    bare = lower.replace("'", "")
    if lower == "n't" or (bare, tag) == ("nt", "RB"):
        return "not"
    if lower in ("'m", "'re", "'ve") or (tag.startswith("VB") and bare in _SHORT_VERBS):
        return _SHORT_VERBS[bare]
    if tag == "MD" or lower in ("'ll", "'d"):
        return _SHORT_MODALS.get(bare)
    return {("na", "TO"): "to", ("ta", "TO"): "to", ("s", "PRP"): "us"}.get((bare, tag))


def _listed(word: str, word_class: str) -> list[str]:
    key = f"{word},{word_class},".encode("utf-8", "replace")
    table = _table()
    place = bisect_left(table, key)
    if place == len(table) or not table[place].startswith(key):
        return []
    return table[place].removeprefix(key).decode().lower().split("/")


def _cells(name: str, opening: str) -> list[str]:
    """The rest of the row that opens so, in one of lemminflect's tables."""
    row = re.search(b"\n" + re.escape(opening.encode("utf-8", "replace")) + b"(.*)", _resource(name))
    return row[1].decode().strip().split(",") if row else []


@cache
def _table() -> list[bytes]:
    """lemminflect's rows, such as `saw,verb,see/saw`. Its own loader takes ten times as long."""
    return sorted(_resource("lemma_lu.csv.gz").splitlines())


@cache
def _resource(name: str) -> bytes:
    package = find_spec("lemminflect")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'lemminflect'")
    stored = (Path(package.origin).parent / "resources" / name).read_bytes()
    return gzip.decompress(stored) if name.endswith(".gz") else stored


def _guessed(word: str, word_class: str) -> str:
    if not (word.isascii() and word.isalpha() and word.endswith(("s", "ed", "ing", "er", "est"))):
        return word
    from lemminflect import getAllLemmasOOV

    guesses: dict[str, tuple[str, ...]] = getAllLemmasOOV(word, word_class.upper())
    return next((guess for guess in guesses.get(word_class.upper(), ()) if guess), word)
