"""Make a PostgreSQL database a store: create its schema, make sure that it is ours, and migrate it."""

import re

from psycopg import sql
from psycopg.errors import FeatureNotSupported, InsufficientPrivilege, UndefinedFile

from hitherto.model.errors import StoreError
from hitherto.store import schema
from hitherto.store.location import PostgresUrl
from hitherto.store.postgres.dialect import Connection

LOCK_SPACE = schema.APPLICATION_ID
"""The first key of our advisory locks, which keeps them apart from other programs'."""

_TABLES = """
SELECT relname::text, relkind = 'p' FROM pg_class
WHERE relnamespace = to_regnamespace('hitherto') AND relkind IN ('r', 'p')
"""
_SAMPLED_COLUMNS = """
SELECT format('ALTER TABLE %s ALTER %I SET STATISTICS 0', attrelid::regclass, attname)
FROM pg_attribute JOIN pg_class ON oid = attrelid
WHERE relnamespace = 'hitherto'::regnamespace AND relkind = 'r' AND attnum > 0 AND NOT attisdropped
    AND atttypid NOT IN ('int2'::regtype, 'int4'::regtype, 'int8'::regtype, 'float8'::regtype)
"""
_NODE_SERVERS = """
SELECT DISTINCT srvname::text FROM pg_foreign_server server
JOIN pg_foreign_table ON ftserver = server.oid JOIN pg_class class ON class.oid = ftrelid
WHERE relnamespace = to_regnamespace('hitherto_shards') ORDER BY 1
"""
_NODE_FORMAT = sql.SQL(
    "CREATE FOREIGN TABLE hitherto_shards.format (version integer) SERVER {} OPTIONS (schema_name 'hitherto')"
)
# A coordinator hands a new column down to its foreign tables. A new table or index would stay with it.
_ADDS_COLUMNS = re.compile(r"(?:\s*ALTER TABLE \w+ ADD COLUMN [^;]+;)+\s*")


def bring_up_to_date(connection: Connection, url: PostgresUrl) -> None:
    """Whole or not at all. A store in the present format needs no right but to read it."""
    if _stored_format(connection, url) == schema.FORMAT:
        return
    with connection.transaction():
        connection.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        connection.execute("SELECT pg_advisory_xact_lock($1::bigint)", [LOCK_SPACE])
        # Read again under the lock, as another process may have got here first.
        found = _stored_format(connection, url)
        if not found:
            _create(connection, url)
        elif found < schema.FORMAT and is_sharded(connection):
            _check_shards(connection, url, found)
        enter(connection)
        # Every writer reads this table first, so this waits for those at work and stops the rest.
        connection.execute("LOCK TABLE format")
        for migration in schema.MIGRATIONS[found:]:
            connection.execute(_translated(migration))
        # ANALYZE would copy users' words into the catalogue, where `forget` can't reach them. And without
        # such samples, no user's plans depend on what the others have stored.
        for (statement,) in connection.execute(_SAMPLED_COLUMNS).fetchall():
            connection.execute(statement)
        connection.execute("UPDATE format SET version = $1", [schema.FORMAT])


def enter(connection: Connection) -> None:
    """Look for names in our schema, and then wherever pgvector was installed."""
    connection.execute(
        "SELECT set_config('search_path', 'hitherto, ' || extnamespace::regnamespace, false)"
        " FROM pg_extension WHERE extname = 'vector'"
    )


def is_sharded(connection: Connection) -> bool:
    return any(partitioned for _, partitioned in connection.execute(_TABLES))


def check_format(version: int, url: PostgresUrl) -> None:
    if version > schema.FORMAT:
        raise StoreError(schema.TOO_NEW.format(url, version, schema.FORMAT))


def _stored_format(connection: Connection, url: PostgresUrl) -> int:
    """The store's format, or 0 if there is none yet. Raises if it is not one that this version may touch."""
    partitioned = dict[str, bool](connection.execute(_TABLES).fetchall())
    if not partitioned:
        return 0
    if not {"format", "revisions"} <= partitioned.keys():
        raise StoreError(
            f"The schema `hitherto` in {url} holds another program's tables, and was left as it is. "
            "Give another database."
        )
    [(version,)] = connection.execute("SELECT version FROM hitherto.format")
    check_format(version, url)
    return int(version)


def _check_shards(connection: Connection, url: PostgresUrl, version: int) -> None:
    """postgres_fdw can't alter a node's tables, so each node must have been migrated as a store by itself."""
    if not all(map(_ADDS_COLUMNS.fullmatch, schema.MIGRATIONS[version:])):
        raise StoreError(
            f"{url} is sharded, so it can't migrate itself from format {version} to {schema.FORMAT}. "
            "Export its users with the version that made it, and import them into a new one. "
            "Nothing was changed."
        )
    servers = [server for (server,) in connection.execute(_NODE_SERVERS).fetchall()]
    if behind := [server for server in servers if _node_format(connection, server) < schema.FORMAT]:
        raise StoreError(
            f"{url} is sharded, and its nodes must move to format {schema.FORMAT} before it can. "
            f"Run `hitherto stats --db URL` with the URL of each of these, and try again: "
            f"{', '.join(behind)}. Nothing was changed."
        )


def _node_format(connection: Connection, server: str) -> int:
    connection.execute(_NODE_FORMAT.format(sql.Identifier(server)))
    [(version,)] = connection.execute("SELECT version FROM hitherto_shards.format", prepare=False)
    connection.execute("DROP FOREIGN TABLE hitherto_shards.format")
    return int(version)


def _create(connection: Connection, url: PostgresUrl) -> None:
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        raise StoreError(f"{url} is encoded in {encoding}. Give a database created with ENCODING 'UTF8'.")
    try:
        connection.execute("CREATE EXTENSION IF NOT EXISTS vector")
    except (FeatureNotSupported, UndefinedFile) as error:
        raise StoreError(f"The server of {url} lacks pgvector. Install version 0.7 or later.") from error
    except InsufficientPrivilege as error:
        raise StoreError(
            f"{url} needs pgvector, which this role may not add. Have a superuser run there: "
            "CREATE EXTENSION vector"
        ) from error
    # IF NOT EXISTS would ask for the right to create a schema, even of a role that was given one.
    if connection.execute("SELECT to_regnamespace('hitherto')").fetchone() == (None,):
        connection.execute("CREATE SCHEMA hitherto")
    connection.execute("CREATE TABLE hitherto.format AS SELECT 0 AS version")


def _translated(migration: str) -> str:
    """Text sorts by its bytes, as in SQLite. A vector's length is left open: each user has an embedder."""
    return re.sub(r"\bTEXT\b", 'TEXT COLLATE "C"', migration).replace(schema.VECTOR, "halfvec")
