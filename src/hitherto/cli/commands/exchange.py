"""`hitherto import` and `hitherto export`."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from hitherto.cli.options import DEFAULT_USER, Db, Embedder, Extractor, Json, Ontology, User, opened, option
from hitherto.cli.phrasing import count, line
from hitherto.cli.terminal import Cell, Table, inert, report
from hitherto.model.results.exchange import Exported, Imported

_COUNTS = ("files", "memories", "sessions", "entities", "facts", "edges", "traces")
_SECONDS_BETWEEN_LINES = 10
_INTERRUPTED = 130


def _path(text: str) -> Path:
    if not text:
        raise typer.BadParameter("It is empty.")  # `Path` would take it for the current folder.
    return Path(text)


def import_(
    path: Annotated[Path, typer.Argument(parser=_path, help="A file, a folder or a zip archive.")],
    encoding: Annotated[str | None, option("NAME", "For files in neither UTF-8 nor UTF-16.")] = None,
    dates: Annotated[str | None, option("ORDER", "dmy or mdy, for dates like 01/02/2026.")] = None,
    ontology: Ontology = None,
    embedder: Embedder = None,
    extractor: Extractor = None,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Bring in chat history, notes, tables of facts, graphs or an export."""
    try:
        with opened(db, user, ontology, embedder, extractor) as memory, _progress() as progress:
            result = memory.import_(path, encoding=encoding, dates=dates, progress=progress)
    except KeyboardInterrupt:
        print("hitherto: Stopped. Run the same command to go on from here.", file=sys.stderr)
        raise typer.Exit(_INTERRUPTED) from None
    report(result, _imported, as_json)


def export(
    path: Annotated[Path, typer.Argument(parser=_path, help="A file whose name gives the format.")],
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Write the memory out: whole as .jsonl, its facts as .csv, to read as .md, or as RDF (.ttl, .trig)."""
    with opened(db, user) as memory:
        report(memory.export(path), _exported, as_json)


@contextmanager
def _progress() -> Iterator[Callable[[str, int], None]]:
    """On standard error: one line that changes in a terminal, and a line now and then in a log."""
    if not sys.stderr.isatty():
        last = time.monotonic()

        def log(file: str, records: int) -> None:
            nonlocal last
            if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
                last = time.monotonic()
                print(_doing(file, records), file=sys.stderr, flush=True)

        yield log
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("Reading") as status:
        yield lambda file, records: status.update(Text(_doing(file, records)))


def _doing(file: str, records: int) -> str:
    return f"{records:,} records, in {inert(file)}"


def _imported(result: Imported) -> list[Table]:
    counts = {name: getattr(result, name) for name in _COUNTS}
    counts |= {"already here": result.known, "still forgotten": result.forgotten}
    routine: Counter[str] = Counter()
    for each in result.skipped:
        routine[each.why] += each.count * each.routine
    return [
        [
            [Cell("format", "dim"), Cell(", ".join(result.formats))],
            *([Cell(name, "dim"), Cell(f"{total:,}")] for name, total in counts.items() if total),
        ],
        [[Cell("left out", "dim"), Cell(f"{total:,}"), Cell(why)] for why, total in (+routine).items()],
        [
            [Cell("skipped", "yellow"), Cell(f"{each.where}: {each.why}")]
            for each in result.skipped
            if not each.routine
        ],
        line(result.note, "yellow"),
    ]


def _exported(result: Exported) -> list[Table]:
    return [
        line(f"Wrote {count(result.records, 'record', 'records')} to {result.path}.", "bold"),
        line("" if result.records else "If you expected some, check --db and --user.", "yellow"),
    ]
