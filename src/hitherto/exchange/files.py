"""The files at a path: itself, or all in a folder or an archive. Nothing is unpacked to disk."""

from __future__ import annotations

import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any
from urllib.parse import quote

from hitherto.exchange import decoding, json_values
from hitherto.model.errors import InputError
from hitherto.model.results.exchange import Skipped

DEEPEST_ARCHIVE = 2
MOST_MEMBERS = 200_000
MOST_UNPACKED = 32 << 30
MOST_GROWTH = 500
"""Chat history shrinks about tenfold in an archive, and a zip bomb a thousandfold."""
_ALWAYS_UNPACKED = 16 << 20
_HEAD = 1 << 16
_SAMPLE = 5
_JUNCTION = 0xA0000003
"""The reparse tag of Windows' usual link to a folder, which Python takes for no symbolic link."""
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")

# `zipfile` raises RuntimeError for a password, and its subclass NotImplementedError for a rare method.
UNREADABLE = (OSError, EOFError, RuntimeError, UnicodeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


@dataclass(frozen=True, slots=True)
class Hints:
    """What a file can't tell about itself."""

    encoding: str | None = None
    dates: str | None = None


@dataclass(frozen=True)
class File:
    name: str
    open: Callable[[], IO[bytes]]
    size: int
    modified: datetime | None
    hints: Hints
    uri: str
    """What relative references in it are read against."""
    chosen: bool = False
    """It was asked for by name, and not come upon among others."""

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @cached_property
    def encoding(self) -> decoding.Encoding:
        with self.open() as stream:
            return decoding.encoding_of(stream, self.hints.encoding)

    def text(self, newline: str | None = None) -> IO[str]:
        return io.TextIOWrapper(self.open(), self.encoding.name, self.encoding.errors, newline)

    @cached_property
    def head(self) -> str:
        with self.text() as text:
            return text.read(_HEAD)

    @property
    def is_blank(self) -> bool:
        return len(self.head) < _HEAD and not self.head.strip()

    @cached_property
    def sample(self) -> list[dict[str, Any]]:
        """The first few objects, if the file is JSON."""
        found: list[dict[str, Any]] = []
        if json_values.begins(self.head):
            with suppress(InputError):
                found.extend(each[1] for each in islice(self.objects(), _SAMPLE) if isinstance(each, tuple))
        return found

    def objects(self) -> Iterator[tuple[str, dict[str, Any]] | Skipped]:
        """Each object of a JSON array or of JSON Lines, with its place."""
        with self.text() as text:
            for place, value in json_values.values(text, self.head):
                where = f"{self.name}, {place}"
                if isinstance(value, dict):
                    yield where, value
                else:
                    yield Skipped(
                        where, str(value) if isinstance(value, InputError) else "Not a JSON object."
                    )


def files(path: Path, hints: Hints) -> Iterator[File | Skipped]:
    if not os.path.lexists(path):
        raise InputError(f"There is no file or folder at {path}.")
    yield from _at(path, _printable(path.name or path.resolve().name), hints, chosen=True)


def cause(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    return f"It can't be read: {getattr(error, 'strerror', None) or error}."


def _at(path: Path, name: str, hints: Hints, *, chosen: bool = False) -> Iterator[File | Skipped]:
    try:
        if not chosen and _is_hidden(path.name):
            yield Skipped(name, "Hidden.", routine=True)
        elif not chosen and _is_link(path):
            yield Skipped(name, "A link, which may lead out of the folder. Import it by name.")
        elif path.is_dir():
            for child in sorted(path.iterdir()):
                yield from _at(child, ("" if chosen else f"{name}/") + _printable(child.name), hints)
        elif path.is_file():
            status = path.stat()
            modified = datetime.fromtimestamp(status.st_mtime, UTC)
            uri = path.resolve().as_uri()
            yield from _unpacked(
                File(name, lambda: path.open("rb"), status.st_size, modified, hints, uri, chosen)
            )
        else:
            yield Skipped(name, "Not a regular file. Save it as one first.")
    except OSError as error:
        yield Skipped(name, cause(error))


def _unpacked(file: File, outer: tuple[File, ...] = ()) -> Iterator[File | Skipped]:
    try:
        with file.open() as stream:
            if not stream.read(4).startswith(_ZIP):
                yield file
            elif len(outer) >= DEEPEST_ARCHIVE:
                yield Skipped(file.name, f"Archives are opened {DEEPEST_ARCHIVE} deep. Unpack it first.")
            else:
                with zipfile.ZipFile(stream) as archive:
                    yield from _members(archive, (*outer, file))
    except zipfile.BadZipFile:
        yield Skipped(file.name, "The archive is damaged or cut short. Download it again.")
    except (InputError, *UNREADABLE) as error:
        yield Skipped(file.name, cause(error))


def _members(archive: zipfile.ZipFile, within: tuple[File, ...]) -> Iterator[File | Skipped]:
    members = sorted(
        (each for each in archive.infolist() if not each.is_dir()), key=lambda each: each.filename
    )
    if any(each.filename in ("[Content_Types].xml", "mimetype") for each in members):
        raise InputError("An office document. Save it as text or CSV first.")
    _check_size(members, within[-1].size)
    for member in members:
        name = f"{within[-1].name}/{member.filename}"
        if any(map(_is_hidden, PurePosixPath(member.filename).parts)):
            yield Skipped(name, "Hidden.", routine=True)
        elif member.flag_bits & 1:
            yield Skipped(name, "It has a password. Unpack the archive first.")
        else:
            opened = partial(archive.open, member)
            inner = replace(within[-1], name=name, open=opened, size=member.file_size, chosen=False)
            uri = f"{inner.uri}/{quote(member.filename)}"
            yield from _unpacked(replace(inner, modified=_modified(member), uri=uri), within)


def _check_size(members: list[zipfile.ZipInfo], packed: int) -> None:
    """The sizes that an archive states can be trusted, since `zipfile` reads no further than they say."""
    limit = min(MOST_UNPACKED, max(_ALWAYS_UNPACKED, packed * MOST_GROWTH))
    if len(members) > MOST_MEMBERS:
        raise InputError(f"The archive holds more than {MOST_MEMBERS:,} files. Unpack it first.")
    if (size := sum(member.file_size for member in members)) > limit:
        raise InputError(
            f"The archive would unpack to {size >> 20:,} MB, and the limit for one of its size is "
            f"{limit >> 20:,} MB. If you trust it, unpack it first."
        )


def _modified(member: zipfile.ZipInfo) -> datetime | None:
    with suppress(ValueError):
        # An archive that keeps no times gives the first day of 1980.
        return datetime(*member.date_time, tzinfo=UTC) if member.date_time[0] > 1980 else None
    return None


def _is_link(path: Path) -> bool:
    return path.is_symlink() or getattr(path.lstat(), "st_reparse_tag", None) == _JUNCTION


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name == "__MACOSX"


def _printable(name: str) -> str:
    return os.fsencode(name).decode("utf-8", "replace")
