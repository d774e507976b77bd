"""Take sentences out of a text, and words out of JSON."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping
from operator import itemgetter
from typing import Any

from hitherto.language.text.segments import Span, sentences


class Redaction:
    """A text without the sentences that any of `spans` touches."""

    def __init__(self, text: str, spans: Iterable[Span]) -> None:
        self._sentences = sentences(text)
        going = {index for span in spans for index in self._touched_by(span)}
        self.removed = [text[slice(*self._sentences[index])] for index in sorted(going)]

        self._shifts: dict[int, int] = {}
        pieces, length = [], 0
        starts = [start for start, _ in self._sentences] + [len(text)]
        for index, (start, _) in enumerate(self._sentences):
            if index not in going:
                self._shifts[index] = length - start
                pieces.append(text[start : starts[index + 1]])  # With the space that follows it.
                length += len(pieces[-1])
        self.text = "".join(pieces).rstrip()

    def moved(self, span: Span) -> Span | None:
        """Where what is left of a span stands in the new text, or None if nothing is."""
        kept = [index for index in self._touched_by(span) if index in self._shifts]
        if not kept:
            return None
        first, last = kept[0], kept[-1]
        start, end = max(span[0], self._sentences[first][0]), min(span[1], self._sentences[last][1])
        return start + self._shifts[first], end + self._shifts[last]

    def _touched_by(self, span: Span) -> range:
        first = bisect_right(self._sentences, span[0], key=itemgetter(1))
        return range(first, bisect_left(self._sentences, span[1], key=itemgetter(0)))


def without(mapping: Mapping[str, Any], is_secret: Callable[[str], bool]) -> dict[str, Any]:
    """JSON without the entries and items, at any depth, whose key or value is secret."""

    def stays(value: object) -> bool:
        return isinstance(value, dict | list | bool | None) or not is_secret(str(value))

    def pruned(value: object) -> object:
        if isinstance(value, dict):
            return without(value, is_secret)
        return [pruned(item) for item in value if stays(item)] if isinstance(value, list) else value

    return {key: pruned(value) for key, value in mapping.items() if stays(key) and stays(value)}
