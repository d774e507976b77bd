"""When a triple held, worked out from all that was said of it and of its rivals.

This is a pure function of the statements, so the order in which they arrived doesn't change what was true.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from hitherto.model.graph import Sole, Source, Stance, Triple


@dataclass(slots=True)
class Run:
    """An unbroken stretch of time in which the triple held, or was known not to."""

    start: datetime | None
    end: datetime | None = None
    negated: bool = False
    sources: list[Source] = field(default_factory=list)


def timeline(triple: Triple, own: Sequence[Source], rivals: Sequence[Source]) -> list[Run]:
    displacing = [rival for rival in _standing(rivals) if _displaces(rival, triple)]
    runs: list[Run] = []
    current: Run | None = None
    for moment, source, begins in _in_order(_standing(own), displacing):
        negated = source.stance in (Stance.DENIED, Stance.WRONG)
        if begins:
            if current is None or current.negated != negated:
                if current:
                    current.end = moment
                runs.append(current := Run(moment, negated=negated))
            current.sources.append(source)
            continue
        if current and current.negated == negated and not _said_together(source, current):
            current.end, current = moment, None
        if source.stance is Stance.ENDED:
            if not any(not run.negated for run in runs):
                runs.insert(0, Run(None, _end_of_unseen_past(source, current, displacing)))
            next(run for run in reversed(runs) if not run.negated).sources.append(source)
    return runs


def dawn(own: Sequence[Source]) -> datetime | None:
    """No rival that began before this bears on the timeline. An ending may look back without limit."""
    if any(source.stance is Stance.ENDED for source in own):
        return None
    return min((source.start for source in own), default=None)


def _displaces(rival: Source, triple: Triple) -> bool:
    if rival.stance is not Stance.HOLDS:
        return False
    if rival.sole is Sole.OBJECT:
        return rival.triple.subject == triple.subject
    return rival.sole is Sole.SUBJECT and rival.triple.object == triple.object


def _standing(sources: Sequence[Source]) -> list[Source]:
    """The statements that no later one has called wrong."""
    corrections = [source for source in sources if source.stance is Stance.WRONG]

    def withdrawn(source: Source) -> bool:
        return source.stance in (Stance.HOLDS, Stance.ENDED) and any(
            correction.triple == source.triple
            and (correction.said_at, correction.seq) > (source.said_at, source.seq)
            and (correction.valid_from is None or correction.valid_from <= source.start)
            for correction in corrections
        )

    return [source for source in sources if not withdrawn(source)]


def _in_order(own: Iterable[Source], rivals: Iterable[Source]) -> Iterator[tuple[datetime, Source, bool]]:
    """Each moment at which a statement begins a run, or ends one."""
    events = [(rival.start, rival, False) for rival in rivals]
    for source in own:
        events.append((source.start, source, source.stance is not Stance.ENDED))
        if source.valid_until and source.stance is not Stance.ENDED:
            events.append((source.valid_until, source, False))
    yield from sorted(events, key=lambda event: (event[0], event[1].said_at, event[1].seq))


def _said_together(rival: Source, run: Run) -> bool:
    """A sentence like "Dana and Omar lead the team" names two leaders, and neither replaces the other."""
    return any(
        source.triple != rival.triple
        and source.sole is not None
        and source.message is not None
        and (source.message, source.span, source.start) == (rival.message, rival.span, rival.start)
        for source in run.sources
    )


def _end_of_unseen_past(ending: Source, denial: Run | None, rivals: Iterable[Source]) -> datetime:
    """What "I used to live in Boston" tells of was over by the time that the present state began."""
    if denial and denial.start:
        return denial.start
    earlier = sorted(
        (rival for rival in rivals if rival.start <= ending.start), key=lambda rival: rival.start
    )
    if ending.valid_from or not earlier:
        return ending.start
    return next(rival.start for rival in earlier if rival.triple == earlier[-1].triple)
