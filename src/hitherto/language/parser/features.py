"""What the parser's network knows of a word's spelling. The encoder is blind to case, so this carries it."""

from __future__ import annotations

import re
from functools import lru_cache
from zlib import crc32

WORD_BUCKETS = 8192
SUFFIX_BUCKETS = 2048
SHAPE_BUCKETS = 256

_REPEATS = re.compile(r"(.)\1{2,}")


@lru_cache(4096)
def spelling(word: str) -> tuple[int, int, int]:
    """Hashes of the word, its last three letters and its shape. Zero is kept for "unknown"."""
    lower = word.lower().replace("’", "'")
    return (
        _bucket(lower, WORD_BUCKETS),
        _bucket(lower[-3:], SUFFIX_BUCKETS),
        _bucket(_shape(word), SHAPE_BUCKETS),
    )


def _shape(word: str) -> str:
    """McAdams is XxXxx, and 3:30pm is d:ddxx."""
    kinds = ("X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word)
    return _REPEATS.sub(r"\1\1", "".join(kinds).replace("’", "'"))[:8]


def _bucket(feature: str, buckets: int) -> int:
    return 1 + crc32(feature.encode("utf-8", "replace")) % (buckets - 1)
