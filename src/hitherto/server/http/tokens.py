"""Make, list, revoke and check bearer tokens."""

import hashlib
import re
import secrets

from hitherto.memory.arguments import checks
from hitherto.model.access import Token
from hitherto.model.errors import InputError, NotFoundError
from hitherto.model.time import When, optional_moment
from hitherto.store import Store
from hitherto.store.tables.tokens import KEEPER

# The prefix lets a secret scanner know one, and the id lets its holder tell which to revoke.
_SECRET = re.compile(r"hitherto_[0-9a-f]{12}_[0-9a-f]{48}")


def create(
    store: Store,
    user: str | None,
    *,
    name: str | None = None,
    speaker: str | None = None,
    read_only: bool = False,
    expires_at: When | None = None,
) -> tuple[str, Token]:
    """A new token and its secret, which can't be had again. With no user it is an application's."""
    with store.write(KEEPER) as graph:
        token = Token(
            id=secrets.token_hex(6),
            name=checks.optional_name(name, "name"),
            user=checks.optional_name(user, "user"),
            speaker=checks.optional_name(speaker, "speaker"),
            read_only=read_only,
            created_at=graph.transaction.at,
            expires_at=optional_moment(expires_at, "expires_at"),
        )
        if token.expires_at and token.expires_at <= token.created_at:
            raise InputError(f"`expires_at` ({expires_at}) has already passed.")
        secret = f"hitherto_{token.id}_{secrets.token_hex(24)}"
        graph.tokens.add(_digest(secret), token)
    return secret, token


def listed(store: Store) -> list[Token]:
    with store.read(KEEPER) as graph:
        return graph.tokens.all()


def revoke(store: Store, id: str) -> Token:
    """Given an id, or the whole secret, as whoever finds a leaked one has it."""
    id = checks.name(id, "id").strip()
    with store.write(KEEPER) as graph:
        token = graph.tokens.remove(id.split("_")[1] if _SECRET.fullmatch(id) else id)
    if not token:
        raise NotFoundError("No token has that id. `hitherto token list` shows them.")
    return token


def verify(store: Store, secret: str) -> Token | None:
    """The store is asked each time, so a revoked token stops working on every server at once."""
    if not _SECRET.fullmatch(secret):
        return None
    with store.read(KEEPER) as graph:
        token = graph.tokens.find(_digest(secret))
        return None if token and token.expires_at and token.expires_at <= graph.transaction.at else token


def _digest(secret: str) -> str:
    # 192 random bits can't be guessed, so a slow, salted hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
