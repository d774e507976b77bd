"""The commands that put a memory right: `merge`, `unmerge` and `forget`."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from hitherto.cli import views
from hitherto.cli.options import DEFAULT_USER, Db, Json, User, at_a_terminal, opened, option
from hitherto.cli.terminal import report, show
from hitherto.model.errors import InputError
from hitherto.model.results.upkeep import Forgotten

Duplicate = Annotated[str, typer.Argument(help="The duplicate's name or id.")]


def merge(
    duplicate: Duplicate,
    into: Annotated[str, typer.Argument(help="The entity whose name is kept.")],
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Treat two entities as one."""
    with opened(db, user) as memory:
        report(memory.merge(duplicate, into), views.merged, as_json)


def unmerge(duplicate: Duplicate, db: Db = None, user: User = DEFAULT_USER, as_json: Json = False) -> None:
    """Undo a merge."""
    with opened(db, user) as memory:
        report(memory.unmerge(duplicate), views.merged, as_json)


def forget(
    subject: Annotated[
        str | None, typer.Argument(help="An entity. Its facts go too, and each sentence that names it.")
    ] = None,
    id: Annotated[str | None, option("UUID", "Forget one memory, fact or entity.")] = None,
    session: Annotated[str | None, option("NAME", "Forget a conversation.")] = None,
    everything: Annotated[bool, typer.Option("--everything", help="Forget all of this user's.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would go.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Don't ask first.")] = False,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Erase something for good, after showing what will go."""
    with opened(db, user) as memory:
        erase = partial(memory.forget, subject, id=id, session=session, everything=everything)
        if yes or dry_run:
            report(erase(dry_run=dry_run), views.forgotten, as_json)
        else:
            report(_with_consent(erase), views.erased, as_json)


def _with_consent(erase: Callable[..., Forgotten]) -> Forgotten:
    agreed = None
    # An agent may write while the question is on the screen. If more would now go, the person is asked again.
    while (preview := erase(dry_run=True)) != agreed:
        if not views.toll(preview):
            return replace(preview, dry_run=False)
        _ask(preview)
        agreed = preview
    return erase()


def _ask(preview: Forgotten) -> None:
    if not at_a_terminal():
        raise InputError(
            f"This would erase {views.toll(preview)}, and there is no terminal to ask on. "
            "Add --yes to go ahead, or --dry-run to see what would go. Nothing was changed."
        )
    show(views.forgotten(preview), sys.stderr)
    print("This can't be undone. Go ahead? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise InputError("Nothing was erased.")
