"""Forget in the hooks' outboxes too, or a write that waits there would bring the text back."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from hitherto.language.text.segments import Span, sentences
from hitherto.learn.forget.mentions import Naming
from hitherto.learn.forget.redact import Redaction, without
from hitherto.model.errors import StoreError
from hitherto.model.notes import Write
from hitherto.model.results.upkeep import Forgotten
from hitherto.model.text import mended
from hitherto.store import outbox
from hitherto.store.location import Location
from hitherto.store.unit_of_work import Tables

_ESCAPE = re.compile(r"\\(?:u[0-9a-f]{4}|[nrt])")


@dataclass(frozen=True, slots=True)
class _Queued:
    file: Path
    write: Write
    is_damaged: bool = False
    """Its text is then all that the file holds, and it can only go whole."""

    @property
    def text(self) -> str:
        return str(self.write.arguments.get("text", ""))

    def with_(self, **arguments: object) -> _Queued:
        return replace(self, write=replace(self.write, arguments={**self.write.arguments, **arguments}))


class QueuedWrites:
    """One user's waiting and refused writes. They are edited in memory, and `save` changes the files."""

    def __init__(self, location: Location, user: str) -> None:
        try:
            self._found = list(_read(location, user))
        except OSError as error:
            raise StoreError(
                f"The hooks' outbox can't be read ({error.strerror}: {error.filename}). Nothing was changed."
            ) from None
        self._left = self._found.copy()

    def drop_all(self) -> None:
        self._left = [each.with_(text="") for each in self._left]

    def drop_session(self, name: str) -> None:
        self._left = [
            each.with_(text="") if each.write.arguments.get("session") == name else each
            for each in self._left
        ]

    def cut_name(self, naming: Naming) -> None:
        self._cut(lambda text: naming.spans(text, mentioned=naming.is_in(text)))
        self._left = [
            each.with_(metadata=without(metadata, naming.is_in))
            if isinstance(metadata := each.write.arguments.get("metadata"), dict)
            else each
            for each in self._left
        ]

    def cut_sentences(self, said: Collection[str]) -> None:
        self._cut(lambda text: [span for span in sentences(text) if text[slice(*span)] in said])

    def settle(self, graph: Tables, result: Forgotten) -> Forgotten:
        """Call it once the store has been erased from. Returns the result with what goes here as well."""
        going, whole = [], 0
        for place, (before, after) in enumerate(zip(self._found, self._left, strict=True)):
            key = before.write.arguments.get("key")
            if isinstance(key, str) and (id := graph.keys.node(key)):
                # A copy of a stored memory keeps what that keeps, and is counted with it.
                stored = graph.nodes.get([id]).get(id)
                self._left[place] = after.with_(text=(stored and stored.text) or "")
            elif after.text != before.text:
                kept = set(_sentences(after.text))
                going += [each for each in _sentences(before.text) if each not in kept]
                whole += not after.text
        if not (changed := len(self._changed())):
            return result
        return replace(
            result,
            sentences=result.sentences + going,
            memories_removed=result.memories_removed + whole,
            note=f"{result.note} Writes in the hooks' outbox that lose text too: {changed:,}.".strip(),
        )

    def save(self) -> None:
        for each in self._changed():
            if not each.text:
                each.file.unlink(missing_ok=True)
            elif each.file.exists():
                outbox.save(each.file, each.write)

    def _changed(self) -> list[_Queued]:
        return [after for before, after in zip(self._found, self._left, strict=True) if after != before]

    def _cut(self, find: Callable[[str], list[Span]]) -> None:
        for place, each in enumerate(self._left):
            if spans := find(each.text):
                self._left[place] = each.with_(
                    text="" if each.is_damaged else Redaction(each.text, spans).text
                )


def _read(location: Location, user: str) -> Iterator[_Queued]:
    for file in outbox.files_for(location, user):
        try:
            yield _loaded(file)
        except FileNotFoundError:
            continue  # It has just been delivered.


def _loaded(file: Path) -> _Queued:
    try:
        return _Queued(file, outbox.load(file))
    except ValueError:
        text = _ESCAPE.sub(
            lambda found: mended(json.loads(f'"{found[0]}"')), file.read_text("utf-8", "replace")
        )
        return _Queued(file, Write("", {"text": text}), is_damaged=True)


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentences(text)]
