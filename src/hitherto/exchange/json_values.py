"""The values of a JSON array or of JSON Lines, one at a time, so that a file may be larger than memory."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import IO

from hitherto.model.errors import InputError

LONGEST_RECORD = 256 << 20
_CHUNK = 1 << 16
_BEGINS = re.compile(r'\s*(\[\s*)?\{\s*["}]|\s*\[\s*\]\s*\Z')
_SECOND_LINE_OPENS = re.compile(r"\s*\{.*\n\s*\{")
_BETWEEN = re.compile(r"[\s,\ufeff]*")
_TOO_LONG = f"A record is longer than {LONGEST_RECORD >> 20} MB."
_TOO_DEEP = "Its JSON is nested too deeply."


def begins(head: str) -> bool:
    return bool(_BEGINS.match(head))


def values(text: IO[str], head: str) -> Iterator[tuple[str, object]]:
    """Each value and its place. A bad line gives an error as its value; damage to an array raises one."""
    first_line, ended, _ = head.lstrip().partition("\n")
    is_whole = first_line.rstrip().endswith("}") or not ended
    in_lines = first_line.startswith("{") and (is_whole or _SECOND_LINE_OPENS.match(head))
    return _lines(text) if in_lines else _items(text)


def _lines(text: IO[str]) -> Iterator[tuple[str, object]]:
    for number, line in enumerate(iter(partial(text.readline, LONGEST_RECORD), ""), 1):
        if len(line) >= LONGEST_RECORD:
            raise InputError(f"Line {number}: {_TOO_LONG}")
        # Files that were joined keep their byte order marks.
        if line := line.lstrip("\ufeff").strip():
            yield f"line {number}", _parsed(line)


def _parsed(line: str) -> object:
    try:
        return json.loads(line)
    except ValueError as error:
        return InputError(f"Not JSON: {getattr(error, 'msg', error)}.")
    except RecursionError:
        return InputError(_TOO_DEEP)


def _items(text: IO[str]) -> Iterator[tuple[str, object]]:
    window = _Window(text)
    in_array = window.take("[")
    for number in count(1):
        if in_array and window.take("]") and not (in_array := window.take("[")) and not window.peek():
            return
        if not window.peek():
            if in_array:
                raise InputError(f"The file is cut short after item {number - 1}.")
            return
        yield f"item {number}", window.value(number)


class _Window:
    """The part of a text that has been read and not yet decoded."""

    def __init__(self, text: IO[str]) -> None:
        self._text, self._held, self._at, self._line = text, "", 0, 1

    def peek(self) -> str:
        while True:
            between = _BETWEEN.match(self._held, self._at)
            self._at = between.end() if between else self._at
            if self._at < len(self._held) or not self._widen():
                return self._held[self._at : self._at + 1]

    def take(self, mark: str) -> bool:
        found = self.peek() == mark
        self._at += found
        return found

    def value(self, number: int) -> object:
        while True:
            try:
                value, self._at = json.JSONDecoder().raw_decode(self._held, self._at)
                return value
            except RecursionError:
                raise InputError(f"Item {number}: {_TOO_DEEP}") from None
            except ValueError as error:
                line = self._line + getattr(error, "lineno", 1) - 1
                if len(self._held) - self._at >= LONGEST_RECORD:
                    raise InputError(
                        f"Item {number} is damaged at line {line}, or else: {_TOO_LONG}"
                    ) from None
                if not self._widen():
                    raise InputError(
                        f"The JSON is damaged or cut short in item {number}, at line {line}: "
                        f"{getattr(error, 'msg', error)}. Nothing after it was read."
                    ) from None

    def _widen(self) -> bool:
        """Doubling keeps the cost of the failed attempts below that of the one that succeeds."""
        self._line += self._held.count("\n", 0, self._at)
        self._held, self._at = self._held[self._at :], 0
        more = self._text.read(max(_CHUNK, len(self._held)))
        self._held += more
        return bool(more)
