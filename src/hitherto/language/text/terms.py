"""Text to the terms that keyword search matches."""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

import Stemmer

# Thai, Hangul, kana and Han: scripts in which spaces don't set words apart.
_UNSPACED = "\u0e00-\u0e7f\uac00-\ud7af\u3040-\u30ff\u3400-\u9fff\U00020000-\U0002ffff"
_TOKEN = re.compile(rf"([{_UNSPACED}]+)|((?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])+(?:\+\+|#)?)")
_CLITIC = re.compile(r"(?<=\w)['’](?:s|m|d|re|ve|ll)\b|(?<=n)['’](?=t\b)")
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]")
# Unicode has no decomposition for these.
_STROKED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "ð": "d"})


def terms(text: str) -> list[str]:
    """A text of stop words alone, such as "The Who", keeps them, or nothing could find it."""
    return content_terms(text) or _words(text)


def content_terms(text: str) -> list[str]:
    """The stems of a text's words in order, less the stop words."""
    stop_words = _stop_words()
    return [_stem(word) for word in _words(text) if word not in stop_words]


def hashed(terms: Iterable[str]) -> list[int]:
    """Terms as 32-bit numbers, which need no dictionary that would outlive a forgotten word."""
    return [zlib.crc32(term.encode(errors="replace")) for term in terms]


def folded(text: str) -> str:
    """Without case or accents: "Łódź" is "lodz"."""
    if text.isascii():
        return text.lower()
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_STROKED)


def holds_phrase(text: str, phrase: str) -> bool:
    """Whether a text has the phrase as whole words, whatever their case, accents and punctuation."""
    inner, outer = (" ".join(map("".join, _TOKEN.findall(folded(each)))) for each in (phrase, text))
    edge = f"[^ {_UNSPACED}]"
    return bool(inner and re.search(rf"(?<!{edge}){re.escape(inner)}(?!{edge})", outer))


def _words(text: str) -> list[str]:
    words: list[str] = []
    for unspaced, word in _TOKEN.findall(_CLITIC.sub("", folded(text))):
        words += _characters_and_pairs(unspaced) if unspaced else [word]
    return words


def _characters_and_pairs(run: str) -> list[str]:
    """Most Chinese and Japanese words are one or two characters, so these stand in for a segmenter."""
    return [*run, *(run[at : at + 2] for at in range(len(run) - 1))]


@lru_cache(50_000)
def _stem(word: str) -> str:
    # A stemmer has state, so threads can't share one, and it costs next to nothing to make.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


@cache
def _stop_words() -> frozenset[str]:
    lines = files("hitherto.language").joinpath("data/stop-words.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
