"""A rule that exact writes must keep."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Constraint:
    """No two entities with the label have the same values for all the keys. One that lacks a key is free."""

    name: str
    label: str
    keys: tuple[str, ...]
