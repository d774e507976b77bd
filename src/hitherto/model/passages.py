"""The searchable pieces of a node's text."""

from enum import IntFlag
from typing import NamedTuple


class Passage(NamedTuple):
    seq: int
    node: str
    start: int
    end: int


class Trait(IntFlag):
    ASKS = 1
    """It holds a question, which the next turn may answer."""
    DATED = 2
    """It names a date."""
    OPENS = 4
    """It is the first passage of its text."""
    ENDS_ASKING = 8
    """Its last full sentence is a question."""
