"""Tables as spreadsheets save them, and cells that a spreadsheet takes for text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from hitherto.exchange.files import File
from hitherto.model.results.exchange import Skipped

_DELIMITERS = ",;\t|"
_MOST_PREAMBLE = 30
_FORMULA = re.compile(r"'*(\s*[-=+@＝＋－＠]|[\t\r\n])")


class Layout(NamedTuple):
    delimiter: str
    start: int
    """How many lines come before the header."""
    header: list[str]


def find_header(file: File, is_header: Callable[[list[str]], bool]) -> Layout | None:
    for start, line in enumerate(file.head.split("\n", _MOST_PREAMBLE)[:_MOST_PREAMBLE]):
        for delimiter in _DELIMITERS:
            cells = _stripped(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []))
            if is_header(cells):
                return Layout(delimiter, start, cells)
    return None


def rows(file: File, layout: Layout) -> Iterator[tuple[str, list[str]] | Skipped]:
    """The rows below the header that hold anything, each with its place."""
    with file.text() as text:
        below = islice(text, layout.start + 1, None)
        # Without `strict`, a quotation mark left open would swallow the rest of the file in silence.
        reader = csv.reader(below, delimiter=layout.delimiter, skipinitialspace=True, strict=True)
        while True:
            first = layout.start + reader.line_num + 2
            try:
                cells = _stripped(next(reader))
            except StopIteration:
                return
            except csv.Error as error:
                last = layout.start + reader.line_num + 1
                lines = f"line {first}" if first == last else f"lines {first} to {last}"
                yield Skipped(f"{file.name}, {lines}", f"Not CSV: {error}. Is a quotation mark left open?")
                continue
            if any(cells) and cells != layout.header:
                yield f"{file.name}, line {first}", cells


def row(cells: Iterable[object]) -> str:
    # All are quoted, for a spreadsheet that splits at semicolons and would find a formula after one.
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerow(cells)
    return text.getvalue()


def as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula. Reading takes it off again."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _stripped(cells: list[str]) -> list[str]:
    stripped = (cell.strip().lstrip("\ufeff") for cell in cells)
    return [cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell for cell in stripped]
