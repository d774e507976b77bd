"""`hitherto install` and `hitherto hook`."""

from __future__ import annotations

import json
import os
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hitherto.cli.encoding import read_stdin
from hitherto.cli.options import option
from hitherto.cli.terminal import inert, print_text
from hitherto.model.errors import InputError, ModelError

if TYPE_CHECKING:
    from hitherto.agents.editors.hook import Hook
    from hitherto.agents.transport import Server

Store = Annotated[
    str | None,
    typer.Option(
        envvar="HITHERTO_DB",
        metavar="PATH",
        help="The store's file, a postgresql:// URL, or a server's URL, with its token in HITHERTO_TOKEN.",
        show_default="memory.db in your data folder",
    ),
]
Named = Annotated[
    str | None, typer.Option(envvar="HITHERTO_USER", metavar="NAME", help="Whose memory it is.")
]


def install(
    editor: Annotated[str, typer.Argument(help="claude-code, codex, claude-desktop or cursor.")],
    uninstall: Annotated[bool, typer.Option("--uninstall", help="Take hitherto out again.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the change, and don't make it.")] = False,
    db: Store = None,
    user: Named = None,
) -> None:
    """Add hitherto to an editor's settings, and show the change."""
    from hitherto.agents.editors import catalogue
    from hitherto.agents.editors.install import installation, removal

    chosen = catalogue.editor(editor)
    changes = removal(chosen) if uninstall else installation(chosen, _lasting(db, user), user)
    for change in changes:
        print_text(change.diff + "\n")
        if not dry_run:
            change.apply()
    if not changes:
        print_text(
            f"hitherto is {'not' if uninstall else 'already'} installed in {editor}. Nothing was changed."
        )
    elif dry_run:
        print_text("That was a dry run. Nothing was changed.")
    elif uninstall:
        print_text(f"Removed from {editor}. Your memories are still in their store.")
    else:
        print_text(f"Installed in {editor}. {chosen.next_step}")
    if chosen.hooks_file and not (uninstall or dry_run):
        _fetch_model()


def hook(
    db: Store = None,
    user: Named = None,
    token_file: Annotated[str | None, option("PATH", "A file that holds the server's token.")] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0.1, max=3600, help="When to give up.")
    ] = 10,
) -> None:
    """Answer an editor's event on standard input. `hitherto install` sets this up. It always exits with 0."""
    from hitherto.agents.editors.events import event
    from hitherto.agents.editors.hook import Progress
    from hitherto.agents.failures import warning

    progress, names = Progress(timeout), []

    def work() -> None:
        try:
            if happened := event(read_stdin()):
                names.append(happened.name)
                _hook(db, user, token_file, timeout).handle(happened, progress)
        except Exception as error:  # Nothing that goes wrong here is worth an editor's turn.
            progress.failures.append(error)

    worker = threading.Thread(target=work, daemon=True)
    worker.start()
    worker.join(timeout)
    try:
        if progress.context:
            added = {"hookEventName": names[0], "additionalContext": progress.context}
            print(json.dumps({"hookSpecificOutput": added}), flush=True)
        if failures := progress.failures + [TimeoutError()] * worker.is_alive():
            print(f"hitherto: {inert(warning(failures[0]))}", file=sys.stderr, flush=True)
    finally:
        if worker.is_alive():
            os._exit(0)  # An orderly exit would wait on whatever the worker holds, or crash under it.


def _hook(db: str | None, user: str | None, token_file: str | None, timeout: float) -> Hook:
    from hitherto.agents.editors.hook import Hook
    from hitherto.agents.transport import Server

    token = Path(token_file).read_text("utf-8-sig") if token_file else None
    # A server that hangs must leave time for the local store.
    if server := Server.at(db, token, user, timeout / 3):
        return Hook.on_server(server, token_file)
    return Hook.on_store(db, user)


def _lasting(db: str | None, user: str | None) -> str | Server | None:
    """The store as an editor must be told it, since that has another folder and environment."""
    from hitherto.agents.transport import Server
    from hitherto.memory import components
    from hitherto.memory.arguments import checks

    checks.optional_name(user, "user")
    if db is None or (server := Server.at(db, None, user)):
        return None if db is None else server
    if (location := components.store_location(db)) is None:
        raise InputError(
            "A :memory: store would be lost after every event. Give a file. Nothing was changed."
        )
    return str(location) if isinstance(location, Path) else db


def _fetch_model() -> None:
    """Now, since on a slow line no hook would last as long as the download."""
    from hitherto.language.models.encoder import default_encoder

    try:
        default_encoder().embed(["hitherto"])
    except ModelError as error:
        print(f"hitherto: {inert(str(error))}", file=sys.stderr)
