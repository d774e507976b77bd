"""What a bearer token lets its holder do."""

from dataclasses import dataclass
from datetime import datetime

from hitherto.model.results.core import Result


@dataclass(frozen=True, slots=True)
class Token(Result):
    """All that is kept of a token. Its secret is not."""

    id: str
    name: str | None
    user: str | None
    """None for an application's token, which names its user in each request."""
    speaker: str | None
    read_only: bool
    created_at: datetime
    expires_at: datetime | None
