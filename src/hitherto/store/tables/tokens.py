"""A server's bearer tokens, found by the digests of their secrets."""

from hitherto.model.access import Token
from hitherto.store import rows
from hitherto.store.transaction import Table

KEEPER = ""
"""Tokens are found before their user is known, so they are kept under a name that no user can have."""

_COLUMNS = "id, name, acts_for, speaker, read_only, created_at, expires_at"


class Tokens(Table):
    def add(self, digest: str, token: Token) -> None:
        times = (rows.micros(token.created_at), token.expires_at and rows.micros(token.expires_at))
        row = (digest, token.id, token.name, token.user, token.speaker, int(token.read_only), *times)
        self._sql.insert("tokens", f"digest, {_COLUMNS}", row)

    def find(self, digest: str) -> Token | None:
        found = self._sql.run(f"SELECT {_COLUMNS} FROM tokens WHERE user_id = ? AND digest = ?", digest)
        return _token(found[0]) if found else None

    def all(self) -> list[Token]:
        found = self._sql.run(f"SELECT {_COLUMNS} FROM tokens WHERE user_id = ? ORDER BY created_at")
        return list(map(_token, found))

    def remove(self, id: str) -> Token | None:
        found = self._sql.run(f"DELETE FROM tokens WHERE user_id = ? AND id = ? RETURNING {_COLUMNS}", id)
        return _token(found[0]) if found else None


def _token(row: rows.Row) -> Token:
    id, name, user, speaker, read_only, created_at, expires_at = row
    expiry = None if expires_at is None else rows.moment(expires_at)
    return Token(id, name, user, speaker, bool(read_only), rows.moment(created_at), expiry)
