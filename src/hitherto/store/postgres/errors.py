"""PostgreSQL's failures, each as one line that names the cause and the way out."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from psycopg import errors
from psycopg_pool import PoolClosed, PoolTimeout

from hitherto.model.errors import InputError, StoreError
from hitherto.store.location import PostgresUrl

_EXPLANATIONS: dict[type[psycopg.Error], str] = {
    PoolTimeout: "{url} gave no connection in time: it is down, or too busy. Try again.",
    PoolClosed: "{url} has been closed. Open a new Memory to use it again.",
    errors.LockNotAvailable: (
        "{url} is locked: another writer has held this user's memory for too long. "
        "Try again when that has finished."
    ),
    errors.DiskFull: "The disk that holds {url} is full. Free some space and try again.",
    errors.ReadOnlySqlTransaction: "{url} is read-only. Give the address of the primary server.",
    errors.InsufficientPrivilege: "{url} refuses this role: {cause}. Grant it that right, or give another.",
}
_UNREACHABLE = (
    "{url} can't be reached: {cause}. Check the URL and that the server is up. "
    "A write that was under way may or may not have been made."
)
_UNOPENED = "{url} can't be opened: {cause}. Check the URL, and that the server is up."
_ALTERED = "{url} can't be used: {cause}. It may have been altered by hand."


@contextmanager
def explained(url: PostgresUrl) -> Iterator[None]:
    try:
        yield
    except errors.ProgramLimitExceeded as error:
        raise InputError(f"A value is too large for PostgreSQL: {_cause(error)}.") from None
    except psycopg.Error as error:
        explanation = _EXPLANATIONS.get(type(error)) or _by_kind(error)
        # psycopg's error is left out: it holds the connection's password, and may quote a user's row.
        raise StoreError(explanation.format(url=url, cause=_cause(error))) from None


def _by_kind(error: psycopg.Error) -> str:
    if not isinstance(error, psycopg.OperationalError):
        return _ALTERED
    return _UNOPENED if error.pgconn or isinstance(error, errors.ConnectionTimeout) else _UNREACHABLE


def _cause(error: psycopg.Error) -> str:
    return (error.diag.message_primary or str(error)).partition("\n")[0].rstrip(".")
