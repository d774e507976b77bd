"""Have a PostgreSQL connection take the tables' SQL and values as SQLite does."""

import re
import struct
from array import array
from functools import lru_cache
from itertools import count
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Dumper, Loader
from psycopg.pq import Format
from psycopg.types.numeric import Int8BinaryDumper

from hitherto.store.rows import Row, Vector

Connection = psycopg.Connection[tuple[Any, ...]]

_TOKENS = re.compile(r"'[^']*'|\?|(?:NOT )?IN \(\)")
_EMPTY_LISTS = {"IN ()": "= ANY ('{}')", "NOT IN ()": "<> ALL ('{}')"}
_HEADER = struct.Struct("!HH")
"""A halfvec is its length, a spare word, and then its 16-bit floats, all big-endian."""


class Dialect:
    def __init__(self, connection: Connection) -> None:
        self._cursor = connection.cursor(binary=True)

    def execute(self, sql: str, parameters: Row, /) -> list[Any]:
        self._cursor.execute(_translated(sql), parameters)
        return [] if self._cursor.rownumber is None else self._cursor.fetchall()


@lru_cache(maxsize=1024)
def _translated(sql: str) -> str:
    numbers = count(1)
    return _TOKENS.sub(
        lambda token: f"${next(numbers)}" if token[0] == "?" else _EMPTY_LISTS.get(token[0], token[0]), sql
    )


def adapt(connection: Connection) -> None:
    """pgvector's own package would make an object of each vector, where the index wants only its bytes."""
    [(halfvec,)] = connection.execute("SELECT 'halfvec'::regtype::oid")

    class VectorDumper(Dumper):
        format, oid = Format.BINARY, halfvec

        def dump(self, vector: Vector) -> bytes:
            return _HEADER.pack(len(vector) // 2, 0) + _swapped(vector)

    connection.adapters.register_dumper(Vector, VectorDumper)
    connection.adapters.register_loader(halfvec, _VectorLoader)
    # Otherwise a number's size would choose its type, and each mix of types would be prepared anew.
    connection.adapters.register_dumper(int, Int8BinaryDumper)


class _VectorLoader(Loader):
    format = Format.BINARY

    def load(self, data: Buffer) -> bytes:
        return _swapped(bytes(data[_HEADER.size :]))


def _swapped(floats: bytes) -> bytes:
    words = array("H", floats)
    words.byteswap()
    return words.tobytes()
