"""The words and rows that every view is made of."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from hitherto.cli.quotes import spans
from hitherto.cli.terminal import Cell, Row, Table
from hitherto.model.results.core import Statement

_LONGEST_EXCERPT = 300
# Hardly any fact read from text is quite certain, so only real doubt is worth a remark.
_SURE = 0.8


def line(text: str, style: str = "") -> Table:
    return [[Cell(text, style)]] if text else []


def labelled(label: str, texts: Iterable[str], style: str = "") -> list[Row]:
    """A row for each text. The first bears the label."""
    kept = enumerate(filter(None, texts))
    return [[Cell("" if place else label, "dim"), Cell(text, style)] for place, text in kept]


def marked(label: str, sentences: Sequence[str], phrases: Sequence[str]) -> list[Row]:
    """As `labelled`, with the phrases in brackets, which show where colour doesn't."""
    # The sentences' own guillemets must not pass for marks.
    left, right = "⟦⟧" if {"«", "»"} & set("".join(sentences)) else "«»"
    rows: list[Row] = []
    for sentence, found in zip(sentences, spans(sentences, phrases), strict=True):
        text, parts = sentence, []
        for start, end in reversed(found):
            parts.append(f"{left}{sentence[start:end]}{right}")
            text = text[:start] + parts[-1] + text[end:]
        rows.append([Cell("" if rows else label, "dim"), Cell(text, stressed=parts)])
    return rows


def fact(statement: Statement) -> str:
    bounds = (("from", _start(statement)), ("until", statement.valid_until))
    remarks = [f"{word} {day(moment)}" for word, moment in bounds if moment]
    if statement.confidence < _SURE:
        remarks.append(f"confidence {statement.confidence:.2g}")
    return with_remarks(str(statement), remarks)


def _start(statement: Statement) -> datetime | None:
    """A result has no zone, and the speaker's 1 March may begin in UTC's February. `when` is as they said."""
    start = statement.valid_from
    with suppress(ValueError):
        said = datetime.fromisoformat(f"{statement.properties.get('when')}-01-01"[:10]).replace(tzinfo=UTC)
        if start and abs(said - start) < timedelta(days=1):
            return said
    return start


def with_remarks(text: str, remarks: Sequence[str]) -> str:
    return f"{text} ({', '.join(remarks)})" if remarks else text


def excerpt(text: str) -> str:
    return text if len(text) <= _LONGEST_EXCERPT else f"{text[:_LONGEST_EXCERPT]}…"


def count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def day(moment: datetime) -> str:
    return moment.date().isoformat()
