"""Which encoding a file is in."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO, NamedTuple

from hitherto.model.errors import InputError

_CHUNK = 1 << 20
# UTF-32's mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROLS = re.compile(rb"[\0-\x08\x0e-\x19]")
_UNDECODED = re.compile("[\udc80-\udcff]+")
_WIDE = re.compile("[^\0-\x7f\udc80-\udcff]")
_LONGEST_WESTERN_RUN = 3
"""Western text has an accent here and there. Whole words of high bytes are another script."""


class NotText(InputError):
    """A picture, say."""


class Encoding(NamedTuple):
    name: str
    errors: str = "strict"
    doubt: str = ""
    """What to tell the user, if this is a guess."""


def encoding_of(stream: IO[bytes], given: str | None) -> Encoding:
    head = stream.read(4096)
    for mark, name in _MARKS:
        if head.startswith(mark):
            return Encoding(name)
    for name, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high_bytes.count(0) > len(head) * 0.4 > head.count(0) - high_bytes.count(0) + len(head) * 0.3:
            return Encoding(name)
    if head.startswith(b"%PDF") or len(_CONTROLS.findall(head)) > max(len(head) // 100, 1):
        raise NotText("Not text.")
    return Encoding(given) if given else _unmarked(chain([head], iter(partial(stream.read, _CHUNK), b"")))


def _unmarked(chunks: Iterator[bytes]) -> Encoding:
    """It takes the whole file to tell, as the first accent may be on the last line."""
    good = bad = longest = 0
    for text in codecs.iterdecode(chunks, "utf-8", "surrogateescape"):
        if not text.isascii():
            runs = [len(run) for run in _UNDECODED.findall(text)]
            good, bad, longest = good + _WIDE.subn("", text)[1], bad + len(runs), max([longest, *runs])
    if not bad:
        return Encoding("utf-8")
    if good >= bad:
        return Encoding("utf-8", "replace", "has bytes that are not UTF-8, which were read as \ufffd.")
    if longest > _LONGEST_WESTERN_RUN:
        raise InputError("It is not UTF-8. Save it as UTF-8, or give its `encoding`, such as cp1251 or gbk.")
    return Encoding("cp1252", "replace", "is not UTF-8, and was read as Windows-1252.")
