import pytest

from hitherto import Memory
from hitherto.learn.maintenance.doctor import check_store
from launchers.victim import Flat, pack


@pytest.fixture
def packed(db):
    """The ids of twenty memories, in a store that is closed."""
    with Memory(db, embedder=Flat()) as memory:
        return {pack(memory, "Crate", number).id for number in range(20)}


@pytest.fixture
def whole():
    """Open a store, once the doctor has found nothing in it to repair."""

    def whole(db, embedder=None):
        embedder = embedder or Flat()
        assert [each for each in check_store(db, None, embedder, mend=False) if each.status != "ok"] == []
        return Memory(db, embedder=embedder)

    return whole


@pytest.fixture
def held():
    """The id of every memory that says what Orla packed."""
    return lambda memory: {each.id for each in memory.recall("packed", method="keyword", k=9999).memories}
