"""`hitherto sparql`."""

from hitherto.cli import rows
from hitherto.cli.options import DEFAULT_USER, Db, Json, User, opened
from hitherto.model.queries import TIMEOUT


def sparql(
    query: rows.Query = None,
    write: rows.Write = False,
    as_of: rows.AsOf = None,
    known_at: rows.KnownAt = None,
    timeout: rows.Timeout = TIMEOUT,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
    as_csv: rows.Csv = False,
) -> None:
    """Run a SPARQL query or update."""
    rows.check_format(as_json, as_csv)
    text = query and rows.query_text(query)
    with opened(db, user) as memory:
        result = memory.sparql(text, write=write, as_of=as_of, known_at=known_at, timeout=timeout)
    rows.print_rows(result, as_json, as_csv)
