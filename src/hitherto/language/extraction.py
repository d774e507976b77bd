"""Read a message for what it asserts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from hitherto.language.lexicon import Lexicon
from hitherto.model.claims import Said, Span
from hitherto.model.graph import Entity, Node

ORIGIN = "builtin/1"
LONGEST_READ = 50_000


@dataclass(frozen=True, slots=True)
class Read:
    assertions: list[Said]
    remarks: list[str]


def extract(
    message: Node,
    known: Sequence[tuple[Span, Entity]],
    recent: Sequence[Entity],
    lexicon: Lexicon,
    skip: Collection[Span | None] = (),
) -> Read:
    return Read([], [])
