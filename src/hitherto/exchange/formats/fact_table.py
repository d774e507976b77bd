"""CSV with a fact in each row. Its facts are learned, as those given to `remember` are."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from hitherto.exchange import tables
from hitherto.exchange.believed import Believed, by_entity
from hitherto.exchange.files import File
from hitherto.exchange.format import Reader, Writer
from hitherto.exchange.records import Memo, Record, key, spelling
from hitherto.exchange.times import order_of, read_time
from hitherto.model.errors import InputError
from hitherto.model.graph import Literal
from hitherto.model.results.exchange import Skipped
from hitherto.model.time import iso
from hitherto.store.unit_of_work import Tables

_NAME = "csv"
_ENTITY = "entity"
_COLUMNS = {
    "subject": ("src", "head", "entity", "source", "from"),
    "relation": ("predicate", "rel", "relationship", "relationtype", "property", "attribute", "type"),
    "object": ("dst", "tail", "target", "value", "to"),
    "datatype": (),
    "negated": (),
    "confidence": (),
    "valid_from": ("since", "start", "startdate", "from"),
    "valid_until": ("validto", "until", "end", "enddate", "to"),
    "at": ("date", "time", "timestamp"),
    "support": ("text", "sentence"),
    "properties": (),
    "id": (),
}
"""Each column's other names, the surest first. Any further column is a property of the fact."""
_ENDS = ("subject", "relation", "object")
_TIMES = ("valid_from", "valid_until", "at")
_FLAGS = ("replace", "corrects")
_TRUTH = {
    "true": True,
    "yes": True,
    "y": True,
    "1": True,
    "false": False,
    "no": False,
    "n": False,
    "0": False,
}
_VALUES = {
    "integer": re.compile(r"-?(0|[1-9][0-9]*)"),
    "decimal": re.compile(r"-?(0|[1-9][0-9]*)\.[0-9]+"),
    "date": re.compile(r"[0-9]{4}-[01][0-9]-[0-3][0-9]"),
}
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _columns(header: list[str]) -> dict[str, int]:
    free = {_plain(heading): place for place, heading in enumerate(header)}
    columns = {}
    for column, others in _COLUMNS.items():
        if name := next((name for name in (_plain(column), *others) if name in free), None):
            columns[column] = free.pop(name)
    return columns


def _layout(file: File) -> tables.Layout | None:
    return tables.find_header(file, lambda cells: _columns(cells).keys() >= set(_ENDS))


def _read(file: File) -> Iterator[Record]:
    if not (layout := _layout(file)):
        raise InputError("It has no header that names the columns subject, relation and object.")
    if twice := [name for name, count in Counter(map(_plain, layout.header)).items() if name and count > 1]:
        raise InputError(f"The column {twice[0]!r:.40} is given twice. Keep one.")
    table = _Table(layout.header)
    rows = (found[1] for found in tables.rows(file, layout) if not isinstance(found, Skipped))
    order = file.hints.dates or order_of(date for cells in rows for date in table.dates(cells))
    for found in tables.rows(file, layout):
        try:
            yield found if isinstance(found, Skipped) else table.memo(*found, order)
        except InputError as error:
            yield Skipped(found.where if isinstance(found, Skipped) else found[0], str(error))


class _Table:
    def __init__(self, header: list[str]) -> None:
        self._header, self._columns = header, _columns(header)
        self._said: Counter[str] = Counter()
        self._latest: dict[tuple[str, str], str] = {}

    def dates(self, cells: list[str]) -> list[str]:
        return [text for column, text in self._named(cells).items() if column in _TIMES]

    def memo(self, where: str, cells: list[str], order: str | None) -> Memo:
        if any(cells[len(self._header) :]):
            raise InputError("It has more cells than the header. Put quotation marks around its text.")
        row = self._named(cells)
        if missing := [end for end in _ENDS if end not in row]:
            raise InputError(f"It has no {missing[0]}.")
        if any("\n" in row[end] for end in _ENDS if end != "object" or "datatype" not in row):
            raise InputError("A name in it runs over several lines. Is a quotation mark left open?")
        times = {column: read_time(row.get(column), order) for column in _TIMES}
        further = self._further(cells)
        flags = _flags(further)
        fact = {
            "subject": row["subject"],
            "relation": row["relation"],
            "object": _object(row["object"], row.get("datatype")),
            "negated": _truth(row.get("negated", "no")),
            "confidence": _confidence(row.get("confidence", "1")),
            "valid_from": times["valid_from"],
            "valid_until": times["valid_until"],
            "properties": _properties(row.get("properties", "{}")) | further,
            **flags,
        }
        arguments = {"text": row.get("support"), "facts": [fact], "at": times["at"], "learn": False}
        id = row["id"] if _UUID.fullmatch(row.get("id", "")) else None
        return Memo(where, self._key(row, arguments), arguments, id)

    def _key(self, row: Mapping[str, str], arguments: Mapping[str, Any]) -> str:
        """A repeated row is one record, unless another came between: Porto, Graz, Porto ends in Porto."""
        whole = json.dumps(arguments, ensure_ascii=False, sort_keys=True, default=_lexical)
        said, slot = key(_NAME, spelling(whole)), (row["subject"], row["relation"])
        self._said[said] += self._latest.get(slot) != said
        self._latest[slot] = said
        return key(said, self._said[said])

    def _named(self, cells: list[str]) -> dict[str, str]:
        return {name: cells[at] for name, at in self._columns.items() if at < len(cells) and cells[at]}

    def _further(self, cells: list[str]) -> dict[str, str]:
        # A column with no heading is most often the row's number.
        listed = enumerate(zip(self._header, cells, strict=False))
        return {
            name: cell for at, (name, cell) in listed if name and cell and at not in self._columns.values()
        }


def _lexical(value: Literal | datetime) -> object:
    return [value.text, value.datatype] if isinstance(value, Literal) else value.astimezone(UTC).isoformat()


def _object(text: str, datatype: str | None) -> str | Literal:
    datatype = datatype or next((name for name, form in _VALUES.items() if form.fullmatch(text)), _ENTITY)
    return text if datatype == _ENTITY else Literal(text.lower() if datatype == "boolean" else text, datatype)


def _flags(further: dict[str, str]) -> dict[str, bool]:
    """Take out `replace` and `corrects`. Under those headings, other words than yes and no are properties."""
    named = [name for name, cell in further.items() if _plain(name) in _FLAGS and cell.lower() in _TRUTH]
    return {_plain(name): _TRUTH[further.pop(name).lower()] for name in named}


def _truth(text: str) -> bool:
    if text.lower() not in _TRUTH:
        raise InputError(f"`negated` must be true or false, not {text!r:.40}.")
    return _TRUTH[text.lower()]


def _confidence(text: str) -> float:
    # No confidence is in the thousands, so a comma can only be a decimal one.
    try:
        return round(float(text.removesuffix("%").replace(",", ".")) / (100 if "%" in text else 1), 12)
    except ValueError:
        raise InputError(f"`confidence` must be a number from 0 to 1, not {text!r:.40}.") from None


def _properties(text: str) -> dict[str, Any]:
    try:
        if isinstance(properties := json.loads(text), dict):
            return properties
    except (ValueError, RecursionError):
        pass
    raise InputError(f"`properties` must be a JSON object, not {text!r:.40}.")


def _write(graph: Tables) -> Iterator[str]:
    yield tables.row(_COLUMNS)
    for _, facts in by_entity(graph):
        yield from map(_row, facts)


def _row(believed: Believed) -> str:
    fact, target = believed.statement, believed.fact.triple.object
    datatype = target.datatype if isinstance(target, Literal) else _ENTITY
    is_number = datatype not in (_ENTITY, "string") and re.fullmatch(r"-[0-9.]+", fact.dst)
    return tables.row(
        (
            *map(tables.as_text, (fact.src, fact.rel)),
            fact.dst if is_number else tables.as_text(fact.dst),
            tables.as_text(datatype),
            str(fact.negated).lower(),
            fact.confidence,
            *map(_time, (fact.valid_from, fact.valid_until, believed.at)),
            tables.as_text(believed.support),
            json.dumps(fact.properties, ensure_ascii=False) if fact.properties else "",
            tables.as_text(fact.id),
        )
    )


def _time(moment: datetime | None) -> str:
    return iso(moment) if moment else ""


def _is_table(file: File) -> bool:
    if file.suffix in (".csv", ".tsv"):
        return True
    return file.suffix not in (".md", ".markdown", ".mdx") and _layout(file) is not None


READER = Reader(_NAME, _is_table, _read)
# Without the byte order mark, Excel reads UTF-8 as the system's old code page.
WRITER = Writer(_NAME, (".csv",), _write, framing=1, encoding="utf-8-sig")
