"""`hitherto reindex`."""

import sys
import time
from collections.abc import Callable

import typer

from hitherto.cli.options import DEFAULT_USER, Db, Embedder, Json, User, opened_store
from hitherto.cli.terminal import Cell, Table, report
from hitherto.model.results.upkeep import Reindexed

_SECONDS_BETWEEN_LINES = 10
_INTERRUPTED = 130


def reindex(
    embedder: Embedder = None, db: Db = None, user: User = DEFAULT_USER, as_json: Json = False
) -> None:
    """Convert a memory's vectors to another embedder's."""
    from hitherto.learn.maintenance.reindex import reindex
    from hitherto.memory import components
    from hitherto.memory.arguments import checks

    chosen, user = components.embedder(embedder), checks.name(user, "user")
    try:
        with opened_store(db) as store:
            result = reindex(store, user, chosen, _progress())
    except KeyboardInterrupt:
        print("hitherto: Stopped. Run the same command to go on from here.", file=sys.stderr)
        raise typer.Exit(_INTERRUPTED) from None
    report(result, _view, as_json)


def _progress() -> Callable[[int], None]:
    last = time.monotonic()

    def log(embedded: int) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(f"Embedded {embedded:,} passages so far.", file=sys.stderr, flush=True)

    return log


def _view(result: Reindexed) -> list[Table]:
    rows = {
        "embedder": f"{result.embedder} ({result.dimensions} dimensions)",
        "passages": f"{result.passages:,}",
        "embedded now": f"{result.embedded:,}",
    }
    return [[[Cell(label, "dim"), Cell(text)] for label, text in rows.items()]]
