"""What `hitherto doctor` finds."""

from dataclasses import dataclass
from enum import StrEnum

from hitherto.model.results.core import Result


class Status(StrEnum):
    OK = "ok"
    REPAIRED = "repaired"
    FAULT = "fault"


@dataclass(frozen=True, slots=True)
class Finding(Result):
    part: str
    status: Status
    note: str


@dataclass(frozen=True, slots=True)
class Checkup(Result):
    ok: bool
    """Whether no fault is left."""
    findings: list[Finding]
