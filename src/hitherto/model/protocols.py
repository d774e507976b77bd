"""The two parts that a caller can replace with an object of their own."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, Protocol, runtime_checkable

FactLike = Sequence[Any] | Mapping[str, Any]
"""`(subject, relation, object)`, or a dict of those that may add times and confidence."""


@runtime_checkable
class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Kept with the vectors, so that those of two models are never mixed."""

    @property
    def dimensions(self) -> int: ...

    def embed(self, texts: Sequence[str], /) -> Any:
        """One vector for each text, as an array or a list of lists."""


@runtime_checkable
class Extractor(Protocol):
    @property
    def name(self) -> str:
        """Kept with each fact as its origin."""

    def extract(self, text: str, /, *, speaker: str | None, at: datetime) -> Iterable[FactLike]:
        """The facts that the text asserts. The subject or object "I" stands for the speaker."""
