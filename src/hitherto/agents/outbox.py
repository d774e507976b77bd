"""Writes that wait on disk until their store has taken them.

A write is removed only once it is acknowledged, so it may be sent twice: by two processes, or after a reply
was lost. Each carries a key, with which the store takes it once. So no lock is needed, and a kill is safe.
"""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from platformdirs import user_data_path

from hitherto.agents.capture import Write
from hitherto.agents.transport import Link
from hitherto.model.errors import InputError, StoreError
from hitherto.model.time import now

_MOST_WAITING = 10_000


class Outbox:
    def __init__(self, *recipient: str | None) -> None:
        """Whatever decides whose memory a write reaches belongs in `recipient`."""
        digest = hashlib.sha256(json.dumps(recipient).encode()).hexdigest()[:32]
        self._folder = user_data_path("hitherto", appauthor=False) / "outbox" / digest

    def put(self, writes: Iterable[Write]) -> None:
        # What is in it is as private as the store.
        for folder in (self._folder.parents[1], self._folder.parent, self._folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)
        if len(self._waiting()) >= _MOST_WAITING:
            raise StoreError(f"{_MOST_WAITING:,} writes already wait in {self._folder}, so this one is lost.")
        moment = now()
        for place, write in enumerate(writes):
            staged = self._folder / f"{moment:%Y%m%d%H%M%S%f}-{place:04}-{uuid4().hex[:8]}.part"
            with staged.open("w", encoding="utf-8") as file:
                json.dump([write.call, write.arguments], file)
                file.flush()
                os.fsync(file.fileno())
            staged.replace(staged.with_suffix(".json"))

    def deliver(self, link: Link) -> None:
        """Oldest first, as far as the first failure. What can never be taken is set aside, not in the way."""
        refusal = None
        for path in self._waiting():
            try:
                call, arguments = json.loads(path.read_bytes())
                link.call(call, **arguments)
            except FileNotFoundError:
                continue  # another process has delivered it
            except ValueError as error:
                aside = path.with_suffix(".refused")
                with suppress(FileNotFoundError):
                    path.replace(aside)
                refusal = InputError(f"A write was refused, and is kept in {aside}: {error}")
            else:
                with suppress(OSError):  # On Windows another process may have it open. That one removes it.
                    path.unlink()
        if refusal:
            raise refusal

    def _waiting(self) -> list[Path]:
        return sorted(self._folder.glob("*.json"))
