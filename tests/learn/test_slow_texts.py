"""One text that is slow to read, or can't be read, holds up nothing else."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from hitherto import Memory
from hitherto.learn import budget
from hitherto.learn.maintenance.doctor import check_store
from hitherto.memory.components import store_location
from launchers.victim import Flat

SHORT = "Orla lives in Graz."
LONG = f"{SHORT}\n\n" + "x" * 3000


class Killed(BaseException):
    """Nothing catches it, so the store is left as a kill would leave it."""


class Tripping(Flat):
    """Calls `trip` for a text about Orla."""

    def __init__(self, trip=lambda: None):
        super().__init__()
        self.trip, self.trips = trip, 0

    def embed(self, texts):
        if any(SHORT in text for text in texts):
            self.trips += 1
            self.trip()
        return super().embed(texts)


def raising(error):
    def trip():
        raise error

    return Tripping(trip)


def faults(db, embedder, mend):
    found = check_store(store_location(db), None, embedder, mend=mend)
    return [each.note for each in found if each.status == "fault"]


def found(memory, word="Orla"):
    return [each.text for each in memory.recall(word, method="keyword").memories]


def test_with_no_time_left_text_is_kept_and_catches_up_later(db):
    with Memory(db, embedder=Flat()) as memory:
        with budget.within(0):
            told = memory.remember(SHORT, facts=[("Orla", "lives_in", "Graz")], learn=False)
            assert ("no time" in told.note, found(memory), memory.stats().facts) == (True, [SHORT], 0)

        assert found(memory) == [SHORT]
        assert (memory.stats().facts, memory.stats().pending) == (1, 0)


@pytest.mark.parametrize("error", [Killed(), RuntimeError()], ids=["killed", "crashed"])
def test_a_text_that_keeps_failing_is_set_aside_until_the_doctor_reads_it(db, error):
    with Memory(db, embedder=(embedder := raising(error))) as memory:
        for _ in range(4):
            with suppress(type(error)):
                memory.remember(SHORT, key="once")
        trips = embedder.trips

        assert "still waits" in memory.remember(SHORT, key="once").note
        memory.remember("Ben rows.", learn=False)
        assert (found(memory), found(memory, "Ben"), embedder.trips) == ([SHORT], ["Ben rows."], trips)
        assert "set aside" in faults(db, Flat(), mend=False)[0]
        assert faults(db, Flat(), mend=True) == []
        assert (memory.stats().facts, memory.stats().pending) == (1, 0)


def test_a_text_that_crashes_the_catching_up_fails_no_read_and_is_named(db, caplog):
    with Memory(db, embedder=(embedder := raising(RuntimeError()))) as memory:
        with budget.within(0):
            told = memory.remember(SHORT)
            memory.remember(facts=[("Ben", "lives_in", "Lund")])

        assert found(memory) == [SHORT]
        assert (memory.stats().facts, memory.stats().pending) == (1, 1)
        assert told.id in caplog.text
        assert told.id in faults(db, embedder, mend=True)[0]


def test_the_retry_of_a_long_text_does_not_wait_for_its_reading(db):
    begun, go_on = threading.Event(), threading.Event()
    embedder = Tripping(lambda: begun.is_set() or (begun.set(), go_on.wait(300)))
    with Memory(db, embedder=embedder) as memory, ThreadPoolExecutor() as pool:
        first = pool.submit(memory.remember, LONG, key="once", learn=False)
        begun.wait(300)
        retried = memory.remember(LONG, key="once", learn=False)
        go_on.set()

        assert (first.result().id, embedder.trips, memory.stats().pending) == (retried.id, 1, 0)
