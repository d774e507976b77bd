"""`hitherto ui`."""

import sys
from typing import Annotated

import typer

from hitherto.cli.commands.serve import need_the_server_extra
from hitherto.cli.options import DEFAULT_USER, Db, User, opened_store


def ui(
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 for any.")] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    read_only: Annotated[bool, typer.Option("--read-only", help="The page can't change the memory.")] = False,
    db: Db = None,
    user: User = DEFAULT_USER,
) -> None:
    """Look at the memory in a browser: ask, go back in time, and put it right."""
    need_the_server_extra()
    from hitherto.memory.arguments import checks
    from hitherto.server.explorer.launch import launch
    from hitherto.server.explorer.own_token import OwnToken

    own = OwnToken(checks.name(user, "user"), read_only=read_only)
    with opened_store(db) as store:
        launch(store, own, port, browser=not no_browser, announce=_announce)


def _announce(link: str) -> None:
    print("The explorer is at this link, which holds its token. Press Ctrl-C to stop.", file=sys.stderr)
    print(link, flush=True)
