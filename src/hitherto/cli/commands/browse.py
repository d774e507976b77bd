"""The commands that look around: `neighbors`, `entities`, `history` and `stats`."""

from typing import Annotated

import typer

from hitherto.cli import views
from hitherto.cli.options import DEFAULT_USER, Db, Json, Since, Until, User, opened, option
from hitherto.cli.terminal import report


def neighbors(
    entity: Annotated[str, typer.Argument(help="A name or an id.")],
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Show the current facts that leave and reach an entity."""
    with opened(db, user) as memory:
        report(memory.neighbors(entity), views.neighbors, as_json)


def entities(
    filter: Annotated[str | None, option("TEXT", "Only those whose name or type holds this.")] = None,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """List the people, places and things that are known."""
    with opened(db, user) as memory:
        report(memory.entities(filter or ""), views.entities, as_json)


def history(
    entity: Annotated[str | None, typer.Argument(help="A name or an id. Left out, the whole memory.")] = None,
    since: Since = None,
    until: Until = None,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Show what was learned, closed, retracted and merged, in order."""
    with opened(db, user) as memory:
        report(memory.history(entity, since=since, until=until), views.history, as_json)


def stats(db: Db = None, user: User = DEFAULT_USER, as_json: Json = False) -> None:
    """Count what the memory holds."""
    with opened(db, user) as memory:
        report(memory.stats(), views.stats, as_json)
