"""Questions that people write themselves: for their own store, or in a scenario that brings its memories."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from hitherto.bench.files import read_text
from hitherto.bench.suite import Question, Spellings, Suite, World
from hitherto.model.errors import InputError
from hitherto.model.time import optional_zoned

_FIELDS = {
    **dict.fromkeys(("question", "questions", "query"), "question"),
    **dict.fromkeys(("answer", "answers"), "answers"),
    **dict.fromkeys(("category", "kind"), "category"),
    "evidence": "evidence",
    "asof": "as_of",
}
_DELIMITERS = ",;\t|"
_MOST_PREAMBLE = 50


def scenarios(named: Mapping[str, Any], part: str = "") -> Suite:
    worlds = [_scenario(name, scenario, part) for name, scenario in named.items()]
    return Suite("Scenarios", worlds, 5, ("complete", "recall", "right", "wrong"))


def _scenario(name: str, scenario: Any, part: str) -> World:
    memories = [{"text": each} if isinstance(each, str) else each for each in scenario["memories"]]
    questions = [replace(q, part=part) for q in listed(scenario["questions"], name, len(memories))]
    # The last evidence of an as-of question is the memory that superseded its answer.
    return World(name, memories, [replace(q, evidence=q.evidence[:-1]) if q.as_of else q for q in questions])


def own(name: str, questions: Sequence[Question]) -> Suite:
    return Suite(name, [World(name, None, questions)], 10, ("recall", "complete", "holds", "right", "wrong"))


def listed(items: Sequence[Any], file: str, memories: int = 0) -> list[Question]:
    return [_question(item, f"{file}, question {place}", memories) for place, item in enumerate(items, 1)]


def tabled(path: Path) -> list[Question]:
    """From CSV with any usual delimiter. Any rows above the header are passed over."""
    text = read_text(path)
    try:
        delimiter, start = _header(text)
        (_, header), *rows = _rows(text, delimiter, start)
    except LookupError:
        raise InputError(
            f"{path} has no `question` column. Give it a header such as: question,answer"
        ) from None
    except csv.Error as error:
        raise InputError(f"{path} can't be read as CSV: {error}. Is a quotation mark left open?") from None
    if twice := [each for each in header if _field(each) and header.count(each) > 1]:
        raise InputError(f"{path}: the column `{twice[0]}` is given twice. Keep one.")
    questions = []
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise InputError(f"{path}, line {line}: there are more cells than columns. Quote the text.")
        if cells != header:
            row = dict(zip_longest(header, cells[: len(header)], fillvalue=""))
            questions.append(_question(row, f"{path}, line {line}"))
    return questions


def _header(text: str) -> tuple[str, int]:
    """The delimiter and line that give the most known columns, since a title may say "Questions" as well."""
    known = {
        (delimiter, start): set(map(_field, next(csv.reader([line], delimiter=delimiter), []))) - {None}
        for start, line in enumerate(text.split("\n")[:_MOST_PREAMBLE])
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True)
    }
    headers = [place for place, fields in known.items() if "question" in fields]
    return sorted(headers, key=lambda place: -len(known[place]))[0]


def _rows(text: str, delimiter: str, start: int) -> Iterator[tuple[int, list[str]]]:
    lines = islice(io.StringIO(text), start, None)
    # Without `strict`, a quotation mark left open would swallow the rest of the file.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    for cells in reader:
        if any(cell.strip() for cell in cells):
            yield start + reader.line_num, [cell.strip() for cell in cells]


def _question(item: object, where: str, memories: int = 0) -> Question:
    try:
        if not isinstance(item, Mapping):
            raise InputError('it must be an object such as {"question": "…", "answer": "…"}.')
        given = _named(item.items())
        text = given.get("question")
        if not isinstance(text, str) or not text.strip():
            raise InputError("`question` is missing or blank.")
        evidence = tuple(_memory(each, memories) for each in _values(given.get("evidence")))
        answers = tuple(map(_spellings, _values(given.get("answers"))))
        # A blank answer beside evidence was left out; without evidence, it means that there is none.
        graded = bool(answers) or ("answers" in given and not evidence)
        as_of = optional_zoned(given.get("as_of") or None, "as_of")
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    category = str(given.get("category") or "").strip()
    return Question(text.strip(), category, answers if graded else None, evidence, as_of)


def _named(cells: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for heading, value in cells:
        if (field := _field(heading)) in named:
            raise InputError(f"`{field}` is given twice. Keep one.")
        if field:
            named[field] = value
    return named


def _field(heading: str) -> str | None:
    return _FIELDS.get(re.sub(r"[\s_-]", "", heading).lower())


def _values(cell: object) -> list[object]:
    """A list, or a text with "|" between its values."""
    if isinstance(cell, str):
        return [value.strip() for value in cell.split("|") if value.strip()]
    return [] if cell is None else cell if isinstance(cell, list) else [cell]


def _spellings(value: object) -> Spellings:
    match value:
        case bool():
            return ("yes" if value else "no",)
        case str() | int():
            return (str(value),)
        case float() if math.isfinite(value):
            return (str(value), str(value).removesuffix(".0"))
        case [_, *_]:
            return tuple(spelling for each in value for spelling in _spellings(each))
    raise InputError(f"an answer must be a value or a list of its spellings, not {value!r:.60}.")


def _memory(evidence: object, memories: int) -> int | str:
    if isinstance(evidence, str) or (type(evidence) is int and 0 <= evidence < memories):
        return evidence
    place = f"a place from 0 to {memories - 1}, " if memories else ""
    raise InputError(f"`evidence` must be {place}a memory's id or words from it, not {evidence!r:.60}.")
