"""Writes that wait on disk, a file each, until their store has taken them."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from uuid import uuid4

from platformdirs import user_data_path

from hitherto.model.errors import StoreError
from hitherto.model.notes import Write
from hitherto.model.time import now
from hitherto.store.location import Location

_MOST_WAITING = 10_000
_STAGED, _WAITING, _SET_ASIDE = ".part", ".json", ".refused"
_ENDINGS = (_STAGED, _WAITING, _SET_ASIDE)
_FAILED = ".failed"
"""Stands in a file's name once for each time that the write failed."""
_OWNER = ".owner"


@dataclass(frozen=True, slots=True)
class Outbox:
    folder: Path
    owner: str | None = None
    """The name of an empty file in it, by which `forget` finds the folder."""

    @classmethod
    def to(cls, *recipient: str | None) -> Outbox:
        """Whatever decides whose memory a write reaches belongs in `recipient`."""
        return cls(_root() / _digest(recipient))

    @classmethod
    def every(cls) -> list[Outbox]:
        return [cls(folder) for folder in _folders()]

    def owned_by(self, location: Location, user: str) -> Outbox:
        """Have this user's `forget` on that store reach the writes too."""
        return replace(self, owner=_owner(location, user))

    def put(self, writes: Iterable[Write]) -> None:
        # What is in it is as private as the store.
        for folder in (self.folder.parents[1], self.folder.parent, self.folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)
        if self.owner:
            (self.folder / self.owner).touch()
        if len(self.waiting()) >= _MOST_WAITING:
            raise StoreError(f"{_MOST_WAITING:,} writes already wait in {self.folder}, so this one is lost.")
        moment = now()
        for place, write in enumerate(writes):
            save(self.folder / f"{moment:%Y%m%d%H%M%S%f}-{place:04}-{uuid4().hex[:8]}{_WAITING}", write)

    def waiting(self) -> list[Path]:
        """Oldest first."""
        return sorted(self.folder.glob(f"*{_WAITING}"))

    def refused(self) -> list[Path]:
        return sorted(self.folder.glob(f"*{_SET_ASIDE}"))


def files_for(location: Location, user: str) -> list[Path]:
    """Every file that may hold this user's words: waiting, set aside, or half written."""
    if not (owner := _owner(location, user)):
        return []
    folders = [folder for folder in _folders() if os.path.exists(folder / owner)]  # noqa: PTH110
    return sorted(file for folder in folders for file in folder.iterdir() if file.suffix in _ENDINGS)


def load(file: Path) -> Write:
    """Raises `ValueError` if the file is damaged."""
    match json.loads(file.read_bytes()):
        case [str(call), dict(arguments)]:
            return Write(call, arguments)
    raise ValueError("The file holds no write.")


def save(file: Path, write: Write) -> None:
    staged = file.with_suffix(_STAGED)
    with staged.open("w", encoding="utf-8") as stream:
        json.dump([write.call, write.arguments], stream)
        stream.flush()
        os.fsync(stream.fileno())
    staged.replace(file)


def failures(file: Path) -> int:
    return file.suffixes.count(_FAILED)


def count_failure(file: Path) -> None:
    _rename(file, _FAILED + _WAITING)


def set_aside(file: Path) -> Path:
    return _rename(file, _SET_ASIDE)


def _rename(file: Path, ending: str) -> Path:
    renamed = file.with_suffix(ending)
    with suppress(FileNotFoundError):  # Another process has dealt with it.
        file.replace(renamed)
    return renamed


def _owner(location: Location, user: str) -> str | None:
    """The same for every spelling of a file's path."""
    if location is None:
        return None
    place = os.path.normcase(os.path.realpath(location)) if isinstance(location, Path) else str(location)
    return _digest([place, user]) + _OWNER


def _folders() -> list[Path]:
    try:
        return sorted(folder for folder in _root().iterdir() if folder.is_dir())
    except OSError:  # A server's account may have no data folder, and then it has run no hook.
        return []


def _root() -> Path:
    return user_data_path("hitherto", appauthor=False) / "outbox"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]
