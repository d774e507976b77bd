"""Where a store is: a file, a PostgreSQL database, or nowhere but this process."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from hitherto.model.errors import InputError

# Narrower than what libpq takes. It reads a password's bare "@" or "/" as the start of a host or a database,
# and would then show the rest of the password in its errors.
_URL = re.compile(
    r"""postgres(?:ql)?://
    (?:[^@/?]*@)?
    (?P<place> (?: (?:\[[^]@/]*\] | [^@/?:,[]*) (?::\d+)? (?:,|(?=[/?]|\Z)) )* (?:/[^@?]*)? )
    (?:\?[^@]*)?""",
    re.VERBOSE,
)

MALFORMED_URL = (
    "The PostgreSQL URL can't be read, and is not shown since it may hold a password. Its form is "
    "postgresql://user:password@host:port/database?option=value, with any @ / ? & % or space in a part "
    "percent-encoded."
)


@dataclass(frozen=True, slots=True)
class PostgresUrl:
    """Prints as its host and database alone, so that it is safe in any message."""

    secret: str = field(repr=False)
    shown: str

    @classmethod
    def parse(cls, text: str) -> "PostgresUrl":
        if not (text.isprintable() and (found := _URL.fullmatch(text))):
            raise InputError(MALFORMED_URL)
        return cls(text, f"postgresql://{found['place']}")

    def __str__(self) -> str:
        return self.shown


Location = Path | PostgresUrl | None
