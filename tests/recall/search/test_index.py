from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitherto import Memory, ModelError
from hitherto.recall.search import postings


class Letters:
    """Counts letters, so that tests of the index need no model."""

    name, dimensions = "letters", 26

    def embed(self, texts):
        return [[text.lower().count(chr(97 + place)) for place in range(26)] for text in texts]


class Offline(Letters):
    def embed(self, texts):
        raise ModelError("The model is not here.")


def keep(memory, text, **arguments):
    return memory.remember(text, learn=False, **arguments).id


def found(memory, query, method="keyword"):
    return [each.text for each in memory.recall(query, method=method, k=100).memories]


def test_a_reader_follows_what_another_writes_and_erases(db):
    with Memory(db, embedder=Letters()) as reader, Memory(db, embedder=Letters()) as writer:
        assert found(reader, "heron") == []
        first = keep(writer, "A heron.")
        assert found(reader, "heron") == ["A heron."]
        keep(writer, "Another heron.")
        writer.forget(id=first)
        assert found(reader, "heron") == ["Another heron."]
        writer.forget(everything=True)
        assert found(reader, "heron", "hybrid") == []
        keep(writer, "A third heron.")
        assert found(reader, "heron", "vector") == ["A third heron."]


def test_following_the_log_ranks_exactly_as_a_fresh_load_does(db, monkeypatch):
    monkeypatch.setattr(postings, "_MOST_RECENT", 20)
    words = ["heron", "quay", "Orla", "tide", "Finn", "gull", "rope"]
    with Memory(db, embedder=Letters()) as follower:
        ids = []
        for place in range(40):
            text = " ".join(words[place * step % 7] for step in range(1, 2 + place % 5))
            ids.append(keep(follower, text, session=(None, "a", "b")[place % 3]))
            if place % 6 == 5:
                follower.forget(id=ids[place - 3])
            followed = follower.recall("heron on the quay", method="hybrid")

        with Memory(db, embedder=Letters()) as fresh:
            assert fresh.recall("heron on the quay", method="hybrid") == followed


def test_threads_each_find_what_they_have_just_written(db):
    with Memory(db, embedder=Letters()) as memory:

        def write_and_find(number):
            keep(memory, f"token{number}")
            return found(memory, f"token{number}") == [f"token{number}"]

        with ThreadPoolExecutor(6) as pool:
            assert all(pool.map(write_and_find, range(60)))


def test_without_a_model_search_falls_back_to_keywords_and_says_so(db):
    with Memory(db, embedder=Offline()) as memory:
        keep(memory, "A heron.")
        recalled = memory.recall("heron")

        assert (recalled.method, recalled.memories[0].text) == ("keyword", "A heron.")
        assert "The model is not here." in recalled.note
        assert memory.compare("heron").vector.answer is None
    with Memory(db, embedder=Letters()) as memory:
        assert found(memory, "norhe", "vector") == ["A heron."]


def test_another_embedder_is_refused_and_nothing_is_lost(db):
    with Memory(db, embedder=Letters()) as memory:
        keep(memory, "A heron.")
    with Memory(db) as memory:
        for call in (memory.recall, memory.remember):
            with pytest.raises(ModelError, match=r"26-dimension vectors from letters.*MiniLM-L6-v2 \(384\)"):
                call("heron")
        assert found(memory, "heron") == ["A heron."]


@pytest.mark.parametrize("vectors", [[[1.0]], [[float("nan")] * 26], "text", [], None])
def test_an_embedder_that_returns_nonsense_is_named(db, vectors):
    class Broken(Letters):
        def embed(self, texts):
            return vectors

    with Memory(db, embedder=Broken()) as memory:
        assert "The embedder letters" in memory.remember("A heron.", learn=False).note


@given(st.lists(st.tuples(st.lists(st.sampled_from([0, 7, 2**32 - 1])), st.booleans()), min_size=1))
def test_postings_give_each_occurrence_in_the_rows_that_are_kept(rows):
    index = postings.Postings()
    for place, (terms, _) in enumerate(rows):
        index.add(place, [np.array(terms, "<u4").tobytes()])
    index.keep(np.array([kept for _, kept in rows]))

    left = [terms for terms, kept in rows if kept]
    for term in (0, 7, 2**32 - 1):
        assert index.rows(term).tolist() == [
            row for row, terms in enumerate(left) for t in terms if t == term
        ]
