"""Print results: as JSON, as styled columns in a terminal, or as plain columns in a pipe.

Stored text is anyone's text. It never passes for markup, and its control characters never reach the screen.
"""

import json
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TextIO, TypeVar

from hitherto.model.results.core import Result

R = TypeVar("R", bound=Result)

# Controls but for tab and newline, and the overrides that make a line read in another order than it has.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Rich lays out a row in about a millisecond.
_MOST_STYLED_ROWS = 1000
_STRESS = "bold green"


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    style: str = ""
    stressed: Sequence[str] = ()
    """Parts of the text that stand out in a terminal."""


Row = Sequence[Cell]
Table = Sequence[Row]
"""Rows of equal length. Only the last column wraps, so text that may be long goes there."""


def report(result: R, view: Callable[[R], Iterable[Table]], as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        show(view(result))


def print_json(value: object) -> None:
    print_text(json.dumps(value, ensure_ascii=False, indent=2))


def print_text(text: str) -> None:
    """Print text with its lines as they are. The escapes are JSON's, so JSON keeps its value."""
    print(_escaped(text), flush=True)


def inert(text: str) -> str:
    """On one line, so that it can't pass for a row of its own, with its control characters spelled out."""
    return _escaped(" ".join(text.split()))


def show(tables: Iterable[Table], stream: TextIO | None = None) -> None:
    """Print the tables that have rows, with a blank line between them."""
    stream = stream or sys.stdout
    for place, table in enumerate(filter(None, tables)):
        if place:
            print(file=stream)
        rows = [[_inert_cell(cell) for cell in row] for row in table]
        (_styled if stream.isatty() and len(rows) <= _MOST_STYLED_ROWS else _plain)(rows, stream)
    # A reader that has gone away is then met here, where it is handled, and not at exit.
    stream.flush()


def _inert_cell(cell: Cell) -> Cell:
    return Cell(inert(cell.text), cell.style, [inert(part) for part in cell.stressed])


def _escaped(text: str) -> str:
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _plain(table: Table, stream: TextIO) -> None:
    widths = [max(len(cell.text) for cell in column) for column in zip(*table, strict=True)]
    for *labels, last in table:
        padded = [cell.text.ljust(width) for cell, width in zip(labels, widths, strict=False) if width]
        print("  ".join([*padded, last.text]).rstrip(), file=stream)


def _styled(table: Table, stream: TextIO) -> None:
    from rich.console import Console
    from rich.table import Column
    from rich.table import Table as Grid
    from rich.text import Text

    columns = [column for column in zip(*table, strict=True) if any(cell.text for cell in column)]
    grid = Grid.grid(*(Column(overflow="fold") for _ in columns), padding=(0, 2))
    for row in zip(*columns, strict=True):
        texts = [Text(cell.text, cell.style) for cell in row]
        for text, cell in zip(texts, row, strict=True):
            if cell.stressed:
                text.highlight_words(cell.stressed, _STRESS)
        grid.add_row(*texts)
    Console(file=stream).print(grid)
