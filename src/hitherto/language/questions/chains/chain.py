"""Put a question's links in the order in which they lead away from its name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from hitherto.language.lexicon.phrases import PREPOSITIONS
from hitherto.language.lexicon.words import words
from hitherto.language.questions.chains.chunks import ARTICLES, ASKING, Cut, Part, cut
from hitherto.language.questions.chains.links import OPENS_A_CLAUSE, Link, attached, is_displaced, link_at
from hitherto.language.text.segments import Span

_OF_TIME = ("after", "before", "since", "until", "during")
_MOST_LINKS = 12


@dataclass(frozen=True, slots=True)
class Chain:
    """The `inner` links come first, and then the two sides, in any order that keeps each side's own."""

    inner: tuple[Link, ...]
    left: tuple[Link, ...]
    right: tuple[Link, ...]
    asks: str
    """The question word."""

    def __len__(self) -> int:
        return len(self.inner + self.left + self.right)

    def next_links(self) -> Iterator[tuple[Link, Chain]]:
        """Each link that may come next, with what is then left."""
        if self.inner:
            yield self.inner[0], replace(self, inner=self.inner[1:])
            return
        if self.left:
            yield self.left[0], replace(self, left=self.left[1:])
        if self.right:
            yield self.right[0], replace(self, right=self.right[1:])


def chain(question: str, name: Span) -> Chain | None:
    """A question about one name. None if it negates, compares, counts, dates or wants a yes or a no."""
    chunks = cut(question, name)
    if not _is_plain(chunks):
        return None

    def links(places: Iterable[int]) -> tuple[Link, ...]:
        return tuple(link for place in places for link in link_at(chunks, place))

    before, after = range(chunks.name - 1, -1, -1), range(chunks.name + 1, len(chunks))
    late = [place for place in before if is_displaced(chunks, place)]
    inner = [*attached(chunks), *(place for place in _tight(chunks) if place not in late)]
    read = Chain(
        links(inner),
        links(place for place in before if place not in (*inner, *late)),
        links([*(place for place in after if place not in inner), *late]),
        next((small for small in chunks.smalls() if small in ASKING), "what"),
    )
    return read if len(read) <= _MOST_LINKS else None


def _is_plain(chunks: Cut) -> bool:
    known = {*words("chain_small"), *PREPOSITIONS, *OPENS_A_CLAUSE, *ARTICLES, "'s"} - {"without"}
    return chunks[0].small not in ("be", "do", "have", "can", "whose") and all(
        chunk.small in known and (chunk.small not in _OF_TIME or chunks[place - 1].part is Part.VERB)
        for place, chunk in enumerate(chunks.chunks)
        if chunk.small
    )


def _tight(chunks: Cut) -> Iterator[int]:
    """What stands before the name in its own clause, and so binds before any verb that follows."""
    # In "the shops that Ada owns are in which town", all that comes before the name is the subject.
    asks_last = not any(small in ASKING for small in chunks.smalls(0, chunks.name))
    for place in range(chunks.name - 1, -1, -1):
        following = chunks[place + 1]
        # A clause may open with no small word: "the team the manager leads", "the team Ada leads".
        heads_a_clause = chunks[place].part is Part.NOUN and (
            following.small in ARTICLES
            or (following.part is Part.NAME and chunks[place + 2].part is Part.VERB)
        )
        opens = chunks[place].small in OPENS_A_CLAUSE or heads_a_clause
        if opens and not (asks_last and chunks[chunks.name + 1].part is not Part.VERB):
            return
        yield place
