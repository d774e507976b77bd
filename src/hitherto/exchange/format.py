"""What a file format must offer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from hitherto.exchange.files import File
from hitherto.exchange.records import Records
from hitherto.store.unit_of_work import Tables


@dataclass(frozen=True, slots=True)
class Reader:
    name: str
    recognises: Callable[[File], bool]
    read: Callable[[File], Records]
    """Yields `Skipped` for a record that it can't use, and raises `InputError` if it can't go on."""


@dataclass(frozen=True, slots=True)
class Writer:
    name: str
    suffixes: tuple[str, ...]
    write: Callable[[Tables], Iterable[str]]
    """Yields the text of one record at a time, with its line ending."""
    framing: int = 0
    """How many of those are no records, but a header or the like."""
    encoding: str = "utf-8"
