"""`export`: one consistent view of a memory, in the format that the file's name gives."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import IO

from hitherto.exchange.format import Writer
from hitherto.exchange.formats import WRITERS
from hitherto.model.errors import InputError
from hitherto.model.results.exchange import Exported
from hitherto.store.unit_of_work import Tables


def export(graph: Tables, path: Path) -> Exported:
    writer, written = _writer(path), 0
    try:
        with _replacing(path, writer.encoding) as file:
            for text in writer.write(graph):
                file.write(text)
                written += 1
    except OSError as error:
        raise InputError(f"{path} can't be written: {error.strerror or error}.") from None
    return Exported(str(path), writer.name, written - writer.framing)


def _writer(path: Path) -> Writer:
    for writer in WRITERS:
        if path.suffix.lower() in writer.suffixes:
            return writer
    suffixes = ", ".join(writer.suffixes[0] for writer in WRITERS)
    raise InputError(f"The name {path.name!r:.80} gives no format. End it in one of {suffixes}.")


@contextmanager
def _replacing(path: Path, encoding: str) -> Iterator[IO[str]]:
    """The last backup stays until this one is whole. Like the store, it is for its owner's eyes only."""
    path = path.resolve()
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file. Nothing was changed.")
    descriptor, temporary = mkstemp(dir=path.parent, prefix=".hitherto-")
    try:
        with os.fdopen(descriptor, "w", encoding=encoding, newline="") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)
