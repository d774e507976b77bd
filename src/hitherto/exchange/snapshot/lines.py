"""The lines of a lossless export. Their fields are the file format, so a change here needs a new version."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from datetime import datetime
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from hitherto.model.errors import InputError
from hitherto.model.graph import Source
from hitherto.model.text import UNSTORABLE
from hitherto.store.tables.snapshot import StoredFact, StoredNode

VERSION = 2
"""Version 1 lacks a node's `utc_offset`."""

Count = Annotated[int, Field(ge=0, lt=2**31)]


@dataclass(frozen=True, slots=True)
class Header:
    version: int
    last_seq: Count
    """Nodes, facts and sources are numbered from 1 to this, in their order of arrival."""


@dataclass(frozen=True, slots=True)
class Setting:
    name: str
    value: str


@dataclass(frozen=True, slots=True)
class Key:
    digest: str
    id: str


@dataclass(frozen=True, slots=True)
class Mention:
    node: str
    entity: str
    place: Count


@dataclass(frozen=True, slots=True)
class Passage:
    node: str
    span: tuple[int, int]
    vector: str | None = None
    """Little-endian 16-bit floats, in base64."""


@dataclass(frozen=True, slots=True)
class Pending:
    node: str
    work: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Erased:
    """The id of something that was forgotten, so that an older export can't bring it back after a move."""

    table: Literal["nodes", "facts"]
    id: str


@dataclass(frozen=True, slots=True)
class End:
    records: int
    """The lines between the header and this one. It tells a whole file from one that was cut short."""


Line = Header | Setting | Key | StoredNode | StoredFact | Source | Mention | Passage | Pending | Erased | End

TYPES: dict[str, type[Line]] = {
    "hitherto": Header,
    "setting": Setting,
    "key": Key,
    "node": StoredNode,
    "fact": StoredFact,
    "source": Source,
    "mention": Mention,
    "passage": Passage,
    "pending": Pending,
    "erased": Erased,
    "end": End,
}
"""In the order in which they come, since a line refers only to those of earlier types."""

_NAMES = {kind: name for name, kind in TYPES.items()}
# JSON allows these in a string, but many programs take them for the end of a line.
_BREAKS = re.compile("[\x85\u2028\u2029]")


def dump(line: Line) -> str:
    plain = _adapter(_NAMES[type(line)]).dump_python(line, mode="json", exclude_none=True)
    text = json.dumps({"type": _NAMES[type(line)], **plain}, ensure_ascii=False)
    return _BREAKS.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def load(given: Mapping[str, Any]) -> Line:
    if not (kind := TYPES.get(str(given.get("type")))):
        raise InputError(f"The type {given.get('type')!r:.40} is unknown.")
    if kind is Header and str(given.get("version")) not in map(str, range(1, VERSION + 1)):
        raise InputError(
            f"It is in version {given.get('version')!r:.20} of the format, and this hitherto reads up to "
            f"version {VERSION}. Upgrade hitherto."
        )
    if unknown := given.keys() - {"type", *(field.name for field in fields(kind))}:
        raise InputError(f"The field {min(unknown)!r:.40} is unknown.")
    try:
        line: Line = _adapter(_NAMES[kind]).validate_python(given)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"`{'.'.join(map(str, first['loc']))}`: {first['msg']}.") from None
    except OverflowError:
        raise InputError("`at` is out of range in UTC.") from None
    for value in _values(line):
        if isinstance(value, str) and UNSTORABLE.search(value):
            raise InputError("It holds a NUL character or a lone surrogate.")
        if isinstance(value, datetime) and value.tzinfo is None:
            raise InputError(f"The time {value.isoformat()} has no zone.")
    if isinstance(line, StoredFact | Source) and not 0 <= line.confidence <= 1:
        raise InputError("`confidence` must be from 0 to 1.")
    if isinstance(line, StoredNode) and not _has_a_local_time(line):
        raise InputError("`utc_offset` must be less than a day, in seconds, and leave `at` in range.")
    return line


def _has_a_local_time(node: StoredNode) -> bool:
    try:
        return bool(node.local_at)
    except (ValueError, OverflowError):
        return False


def _values(line: Line) -> Iterator[object]:
    waiting: list[object] = [line]
    while waiting:
        match value := waiting.pop():
            case str() | int() | None:
                yield value
            case dict():
                waiting += [*value, *value.values()]
            case list():
                waiting += value
            case _ if is_dataclass(value):
                waiting += [getattr(value, field.name) for field in fields(value)]
            case _:
                yield value


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(TYPES[name])
