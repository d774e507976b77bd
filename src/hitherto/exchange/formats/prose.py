"""Markdown and plain text. Each paragraph or list item is one memory, known by its words.

So a file that was edited or moved adds only what is new in it, and what was forgotten stays so.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from hitherto.exchange import json_values
from hitherto.exchange.files import File
from hitherto.exchange.format import Reader
from hitherto.exchange.formats import markdown
from hitherto.exchange.records import Memo, Record, key, spelling
from hitherto.exchange.times import read_time
from hitherto.model.errors import InputError
from hitherto.model.results.exchange import Skipped
from hitherto.model.results.sessions import DOCUMENT

_SUFFIXES = (".md", ".markdown", ".mdx", ".txt", ".text", ".rst", "")
_NOT_PROSE = (".json", ".jsonl", ".ndjson", ".html", ".htm", ".xml")
_LONGEST = 100_000

_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:[\w-]+:.*\n)(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_DATED = re.compile(r"""^(?:date|created):[ \t]*["']?([^"'\n]+)""", re.MULTILINE | re.IGNORECASE)
_ISO_DATE = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
_ITEM = re.compile(r"([-*+•]|\d+[.)])\s")
_RULE = re.compile(r"\s*([-*_=]\s*){3,}")
_ENDS_A_SENTENCE = re.compile(r"""(\w{3}|\d)[.!?]["')”]?\s*\Z""")


class _Block(NamedTuple):
    line: int
    text: str
    is_code: bool


def _read(file: File) -> Iterator[Record]:
    if file.head.startswith(markdown.MARK):
        raise InputError("It is a Markdown export, which is only for reading. Import a .jsonl export.")
    front = _FRONT_MATTER.match(file.head)
    dates = {0: _date_in_name(file.name)}
    """The date that the file gives, and those of the headings that the text is under, by level."""
    if front and (dated := _DATED.search(front[1])):
        dates[0] = read_time(dated[1], file.hints.dates)
    seen: Counter[str] = Counter()

    def memo(block: _Block, headings: list[str]) -> Memo:
        at = next(filter(None, reversed(dates.values())), None)
        seen[words := key(spelling(block.text), at and at.astimezone(UTC))] += 1
        arguments = {
            "text": "\n\n".join([*headings, block.text]),
            "at": at or file.modified,
            # Its "always" and "never" may be anyone's, so it is a document, which sets no rules.
            "role": DOCUMENT,
            "learn": not block.is_code,
            # A file's name may hold a person's, which `forget` can take out of metadata alone.
            "session": f"file:{key(file.name)[-12:]}",
            "metadata": {"source": "text", "file": file.name},
        }
        return Memo(f"{file.name}, line {block.line}", key("text", words, seen[words]), arguments)

    if front:
        yield Skipped(f"{file.name}, line 1", "Front matter, of which only the date is used.", routine=True)
    headings: list[_Block] = []
    with file.text() as text:
        first = 1 + text.read(front.end() if front else 0).count("\n")
        for block in _blocks(enumerate(iter(partial(text.readline, _LONGEST), ""), first)):
            if not block.is_code and (heading := _HEADING.fullmatch(block.text)):
                dates = {level: date for level, date in dates.items() if level < len(heading[1])}
                dates[len(heading[1])] = _date_of_heading(heading[2], file)
                headings.append(block)
            else:
                yield memo(block, [each.text for each in headings])
                headings = []
    yield from (memo(heading, []) for heading in headings)


def _blocks(lines: Iterable[tuple[int, str]]) -> Iterator[_Block]:
    held: list[str] = []
    start, size, fence = 0, 0, ""
    for number, line in lines:
        line = line.rstrip()
        if held and (size > _LONGEST or (not fence and _parts(held[-1], line))):
            yield _Block(start, "\n".join(held), bool(fence))
            held = []
        if not fence and (not line or _RULE.fullmatch(line)):
            continue
        if not held:
            start, size = number, 0
        held.append(line)
        size += len(line)
        if fence and line.lstrip().startswith(fence):
            yield _Block(start, "\n".join(held), True)
            held, fence = [], ""
        elif not fence and (opened := _FENCE.match(line)):
            fence = opened[1]
    if held:
        yield _Block(start, "\n".join(held), bool(fence))


def _parts(last: str, line: str) -> bool:
    """Whether a block ends between two lines. Notes often have a sentence a line, and no blank ones."""
    opens = _HEADING.match(line) or _ITEM.match(line) or _FENCE.match(line) or _RULE.fullmatch(line)
    next_sentence = line[:1].isupper() and _ENDS_A_SENTENCE.search(last[-20:])
    return bool(not line or opens or next_sentence or _HEADING.match(last))


def _date_in_name(name: str) -> datetime | None:
    with suppress(InputError):
        return read_time(found[0]) if (found := _ISO_DATE.search(PurePosixPath(name).name)) else None
    return None


def _date_of_heading(heading: str, file: File) -> datetime | None:
    """A diary's heading is a whole date, or starts with one. "2019" or "Plan for 2027-01-01" is a topic."""
    with suppress(InputError):
        if found := _ISO_DATE.match(heading):
            return read_time(found[0])
        if len(re.findall(r"\w+", heading)) >= 3 and re.search(r"\d{4}", heading):
            return read_time(heading, file.hints.dates)
    return None


def _is_prose(file: File) -> bool:
    if json_values.begins(file.head) or file.head.lstrip()[:9].lower().startswith(
        ("<!doctype", "<html", "<?xml")
    ):
        return False
    return file.suffix not in _NOT_PROSE if file.chosen else file.suffix in _SUFFIXES


READER = Reader("text", _is_prose, _read)
