"""Find the words that an answer quotes, in the sentences that it was read from.

The explorer's quotes.js does the same for the page.
"""

import re
from collections.abc import Sequence

Span = tuple[int, int]

_QUOTE = re.compile("“((?:“[^“”]*”|[^”])+)”")
# The 40 of "40.5" or "1:40" is no whole word.
_WORD_START, _WORD_END = r"(?<!\w)(?<!\d[.,:])", r"(?!\w|[.,:]\d)"


def quotes(values: Sequence[str], working: Sequence[str]) -> list[str]:
    """A verdict or the result of a sum is no quote, though a sentence may happen to hold the same word."""
    computed = {"yes", "no", *(line.rpartition(" = ")[2] for line in working)}
    quoted = [words for line in working for words in _QUOTE.findall(line)]
    return [*(value for value in values if value not in computed), *quoted]


def spans(sentences: Sequence[str], phrases: Sequence[str]) -> list[list[Span]]:
    """Where each sentence has the phrases as whole words, in any case. One may run on into the next."""
    patterns = [_pattern(each.split()) for each in sorted(phrases, key=len, reverse=True) if each.strip()]
    matches = re.finditer("|".join(patterns), "\n".join(sentences), re.IGNORECASE) if patterns else ()
    found = [match.span() for match in matches]
    by_sentence, offset = [], 0
    for sentence in sentences:
        clipped = ((max(start - offset, 0), min(end - offset, len(sentence))) for start, end in found)
        by_sentence.append([(start, end) for start, end in clipped if start < end])
        offset += len(sentence) + 1
    return by_sentence


def _pattern(words: Sequence[str]) -> str:
    before = _WORD_START if words[0][0].isalnum() else ""
    after = _WORD_END if words[-1][-1].isalnum() else ""
    return before + r"\s+".join(map(re.escape, words)) + after
