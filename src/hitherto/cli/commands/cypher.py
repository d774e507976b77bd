"""`hitherto cypher`."""

from typing import Annotated

import typer

from hitherto.cli import rows
from hitherto.cli.options import DEFAULT_USER, Db, Json, User, opened, option, parsed
from hitherto.model.queries import TIMEOUT


def cypher(
    query: rows.Query = None,
    params: Annotated[str | None, option("JSON", 'Values for $parameters, such as {"name": "Dana"}.')] = None,
    write: rows.Write = False,
    as_of: rows.AsOf = None,
    known_at: rows.KnownAt = None,
    history: Annotated[bool, typer.Option("--history", help="Also see what has ended.")] = False,
    timeout: rows.Timeout = TIMEOUT,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
    as_csv: rows.Csv = False,
) -> None:
    """Run a Cypher query."""
    rows.check_format(as_json, as_csv)
    text, values = query and rows.query_text(query), parsed(params, "--params")
    with opened(db, user) as memory:
        result = memory.cypher(
            text, values, write=write, as_of=as_of, known_at=known_at, history=history, timeout=timeout
        )
    rows.print_rows(result, as_json, as_csv)
