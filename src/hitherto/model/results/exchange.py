"""What an import or an export reports."""

from dataclasses import dataclass, field

from hitherto.model.results.core import Result


@dataclass(frozen=True, slots=True)
class Skipped(Result):
    """A file or a record that did not come in."""

    where: str
    why: str
    routine: bool = False
    """It is of a kind that is never imported, such as a token count, so there is nothing to mend."""
    count: int = 1


@dataclass(frozen=True, slots=True)
class Imported(Result):
    formats: list[str] = field(default_factory=list)
    files: int = 0
    memories: int = 0
    sessions: int = 0
    entities: int = 0
    facts: int = 0
    edges: int = 0
    """Those of the facts that join two entities."""
    traces: int = 0
    known: int = 0
    """Records that the memory already held."""
    forgotten: int = 0
    """Records that it once held and was told to forget. They stay forgotten."""
    skipped: list[Skipped] = field(default_factory=list)
    note: str = ""


@dataclass(frozen=True, slots=True)
class Exported(Result):
    path: str
    format: str
    records: int
