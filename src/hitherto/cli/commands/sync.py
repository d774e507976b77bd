"""`hitherto sync`."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from hitherto.cli.options import DEFAULT_USER, Db, Json, User
from hitherto.cli.terminal import inert, print_text

if TYPE_CHECKING:
    from hitherto.exchange.sync.loop import Synced


def sync(
    url: Annotated[str, typer.Argument(help="The server, such as bolt://localhost:7687.")],
    follow: Annotated[bool, typer.Option("--follow", help="Keep sending changes, until Ctrl-C.")] = False,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Make a graph server equal to the memory."""
    from hitherto.exchange.sync import loop
    from hitherto.exchange.sync.target import open_target
    from hitherto.memory import components
    from hitherto.memory.arguments import checks
    from hitherto.store import open_store

    checks.name(user, "user")
    with closing(open_target(url)) as target, closing(open_store(components.store_location(db))) as store:
        if follow:
            with suppress(KeyboardInterrupt):
                _print_news(loop.follow(store, user, target), as_json)
        else:
            _print(loop.sync(store, user, target), as_json)


def _print_news(outcomes: Iterable[Synced | Exception], as_json: bool) -> None:
    """The first round, each that changes something, and each time that the server goes or comes back."""
    last: object = None
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            if not isinstance(last, Exception):
                print(f"hitherto: {inert(str(outcome))} Still trying.", file=sys.stderr, flush=True)
        elif outcome.changes or type(last) is not type(outcome):
            _print(outcome, as_json)
        last = outcome


def _print(synced: Synced, as_json: bool) -> None:
    if as_json:
        print_text(json.dumps(synced.to_dict(), ensure_ascii=False))
    else:
        changes = f"{synced.changes:,} change{'' if synced.changes == 1 else 's'}"
        print_text(f"{synced.server} is at revision {synced.revision}: {changes}.")
