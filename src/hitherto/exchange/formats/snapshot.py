"""hitherto's own JSON Lines: a whole memory, with nothing lost."""

from collections.abc import Iterator
from functools import partial

from hitherto.exchange.files import File
from hitherto.exchange.format import Reader, Writer
from hitherto.exchange.records import Bulk
from hitherto.exchange.snapshot import lines
from hitherto.exchange.snapshot.dump import dump
from hitherto.exchange.snapshot.restore import Restoration
from hitherto.exchange.tally import Tally
from hitherto.model.errors import InputError
from hitherto.model.results.exchange import Skipped
from hitherto.store.unit_of_work import Tables

_NAME = "hitherto"
_ORDER = {kind: place for place, kind in enumerate(lines.TYPES.values())}
_BETWEEN_REPORTS = 1000


def _restore(file: File, graph: Tables, tally: Tally) -> None:
    read = _lines(file)
    _, header = next(read)
    if not isinstance(header, lines.Header):
        raise InputError("Its first line is not the header.")
    restoration, last = Restoration(graph, header, tally), 1
    for count, (where, line) in enumerate(read):
        try:
            if last > (last := _ORDER[type(line)]):
                raise InputError("It is out of order.")
            if isinstance(line, lines.End):
                break
            restoration.add(where, line)
        except InputError as error:
            raise _at(where, str(error)) from None
        if (count + 1) % _BETWEEN_REPORTS == 0:
            tally.advance(_BETWEEN_REPORTS)
    else:
        raise InputError("It is cut short: its last line is missing.")
    if line.records != count:
        raise InputError(f"It has {count:,} records, but was written with {line.records:,}.")
    if next(read, None):
        raise InputError("It goes on after its last line. Import each export by itself.")
    restoration.finish()


def _lines(file: File) -> Iterator[tuple[str, lines.Line]]:
    for found in file.objects():
        if isinstance(found, Skipped):
            raise _at(found.where, found.why)
        where, given = found
        try:
            yield where, lines.load(given)
        except InputError as error:
            raise _at(where, str(error)) from None


def _at(where: str, why: str) -> InputError:
    return InputError(f"{where.rpartition(', ')[2].capitalize()}: {why}")


READER = Reader(
    _NAME,
    lambda file: any(each.get("type") == _NAME for each in file.sample),
    lambda file: [Bulk(file.name, partial(_restore, file))],
)
WRITER = Writer(_NAME, (".jsonl", ".ndjson"), lambda graph: map(lines.dump, dump(graph)), framing=2)
