"""`import`: find the files, tell each one's format, and write its records in small batches.

Each batch is committed with its records' keys, so an import may be stopped anywhere and run again.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path

from hitherto.exchange import json_values
from hitherto.exchange.decoding import NotText
from hitherto.exchange.exact import Checks, Exact, ExactImport
from hitherto.exchange.files import UNREADABLE, File, Hints, cause, files
from hitherto.exchange.format import Reader
from hitherto.exchange.formats import READERS
from hitherto.exchange.memos import MemoImport
from hitherto.exchange.records import Bulk, Memo, Record
from hitherto.exchange.tally import Tally
from hitherto.learn.remember import Learner
from hitherto.model.errors import InputError
from hitherto.model.results.exchange import Imported, Skipped
from hitherto.store import Store

_MEMOS = 25
"""About a second's work for the models, which is how often progress moves."""
_EXACT = 1000


class Importer:
    def __init__(self, store: Store, user: str, learner: Learner, checks: Checks, tally: Tally) -> None:
        self._store, self._user, self._learner = store, user, learner
        self._checks, self._tally = checks, tally
        self._memos = MemoImport(store, user, learner, checks, tally)

    def run(self, path: Path, hints: Hints) -> Imported:
        for file in files(path, hints):
            self._write(self._usable([file] if isinstance(file, Skipped) else self._records(file)))
        self._learner.catch_up()
        with self._store.read(self._user) as graph:
            if waiting := graph.pending.count():
                self._tally.notes["pending"] = f"Stored, but still waiting for a model: {waiting:,}."
        return _unless_nothing_was_read(self._tally.result(), path)

    def _records(self, file: File) -> Iterator[Record]:
        try:
            reader = _reader(file)
            self._tally.begin(file.name, reader.name)
            if file.encoding.doubt:
                self._tally.notes[file.name] = f"{file.name} {file.encoding.doubt}"
            yield from reader.read(file)
        except (InputError, *UNREADABLE) as error:
            yield Skipped(file.name, cause(error), routine=isinstance(error, NotText) and not file.chosen)

    def _usable(self, records: Iterable[Record]) -> Iterator[Memo | Exact | Bulk]:
        for record in records:
            if isinstance(record, Skipped):
                self._tally.skip(record)
            else:
                yield record

    def _write(self, records: Iterable[Memo | Exact | Bulk]) -> None:
        for are_memos, run in groupby(records, lambda record: isinstance(record, Memo)):
            while batch := list(islice(run, _MEMOS if are_memos else _EXACT)):
                self._memos.add([each for each in batch if isinstance(each, Memo)])
                self._write_exactly([each for each in batch if isinstance(each, Exact)])
                for bulk in (each for each in batch if isinstance(each, Bulk)):
                    self._write_in_bulk(bulk)
                self._tally.advance(len(batch))

    def _write_exactly(self, records: Sequence[Exact]) -> None:
        if not records:
            return
        with self._store.write(self._user) as graph:
            exact = ExactImport(graph, self._checks, self._tally)
            for record in records:
                try:
                    exact.add(record)
                except InputError as error:
                    self._tally.skip(Skipped(record.where, cause(error)))

    def _write_in_bulk(self, bulk: Bulk) -> None:
        try:
            with self._tally.undone_on_failure(), self._store.write(self._user) as graph:
                bulk.write(graph, self._tally)
        except (InputError, *UNREADABLE) as error:
            self._tally.skip(Skipped(bulk.where, f"{cause(error)} The file is taken whole or not at all."))


def _reader(file: File) -> Reader:
    if file.is_blank:
        raise NotText("It is empty.")
    for reader in READERS:
        if reader.recognises(file):
            return reader
    if json_values.begins(file.head) and not file.sample:
        for damaged in islice(file.objects(), 1):
            if isinstance(damaged, Skipped):
                raise InputError(damaged.why)
    if file.suffix in (".json", ".jsonl", ".ndjson") and not json_values.begins(file.head):
        raise InputError(f"It starts with {file.head.lstrip()[:10]!r}, and not with a JSON object.")
    raise InputError(f"It is in none of the formats: {', '.join(reader.name for reader in READERS)}.")


def _unless_nothing_was_read(result: Imported, path: Path) -> Imported:
    """A script must not take it for a success that every record was skipped."""
    read = result.memories + result.entities + result.facts + result.traces + result.known + result.forgotten
    faults = [each for each in result.skipped if not each.routine]
    if read or (result.files and not faults):
        return result
    first = next(iter(faults or result.skipped), None)
    why = f"{first.where}: {first.why}" if first else f"{path} holds no files."
    more = f" {len(faults) - 1:,} more were skipped too." if len(faults) > 1 else ""
    raise InputError(f"Nothing was imported. {why}{more}")
