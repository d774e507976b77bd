"""The running count of an import."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from hitherto.model.results.exchange import Imported, Skipped

MOST_ROUTINE = 20
"""A transcript has ten lines of bookkeeping for each message. Past this many of a kind, a count will do."""

Progress = Callable[[str, int], None]
"""Is told the file that is being read, and how many records have been dealt with in all."""


class Tally:
    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress
        self._routine: Counter[str] = Counter()
        self._skipped: list[Skipped] = []
        self._file = ""
        self._records = 0
        self.counts: Counter[str] = Counter()
        """By the name of the field in `Imported`."""
        self.formats: dict[str, None] = {}
        self.notes: dict[str, str] = {}
        """By what each is about."""

    def begin(self, file: str, format: str) -> None:
        self._file, self.formats[format] = file, None
        self.counts["files"] += 1
        self.advance(0)

    def advance(self, records: int) -> None:
        self._records += records
        if self._progress:
            self._progress(self._file, self._records)

    def skip(self, skipped: Skipped) -> None:
        if skipped.routine:
            self._routine[skipped.why] += 1
        if not skipped.routine or self._routine[skipped.why] <= MOST_ROUTINE:
            self._skipped.append(skipped)

    @contextmanager
    def undone_on_failure(self) -> Iterator[None]:
        counts, skipped = self.counts.copy(), len(self._skipped)
        try:
            yield
        except Exception:
            self.counts = counts
            del self._skipped[skipped:]
            raise

    def result(self) -> Imported:
        unlisted = [
            Skipped("elsewhere", why, routine=True, count=count - MOST_ROUTINE)
            for why, count in self._routine.items()
            if count > MOST_ROUTINE
        ]
        return Imported(
            formats=list(self.formats),
            skipped=self._skipped + unlisted,
            note=" ".join(self.notes.values()),
            **self.counts,
        )
