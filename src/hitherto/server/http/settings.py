"""Where a server listens, whom it answers, and its limits."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hitherto.server.explorer.own_token import OwnToken


@dataclass(frozen=True, slots=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8765
    allowed_hosts: tuple[str, ...] = ()
    """The names by which it is reached, beside `host` and the loopback ones."""
    allowed_origins: tuple[str, ...] = ()
    """The sites whose pages may call it, beside its own."""
    rate: int = 6000
    """Requests a minute, for each token and user."""
    largest_body: int = 16 << 20
    query_seconds: float = 30
    ontology: Path | None = None
    """For every user. Without it, each has the one that their memory was last given."""
    embedder: str | None = None
    extractor: str | None = None
    write: bool = False
    """Whether MCP's query tools may write. The other routes go by the token alone."""
    own_token: OwnToken | None = None
    """That of `hitherto ui`, which is let in beside the store's."""
