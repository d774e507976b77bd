"""Embedders by name, and `reindex`."""

import json
import shutil

import pytest

from hitherto import Memory, ModelError
from hitherto.cli import main
from hitherto.language.models.download import fetched
from launchers.model import Reply, scripted_model

ENDPOINT = "openai:letters"
SIMILARITY = "MATCH (a:Message), (b:Message) WHERE a.text < b.text RETURN similarity(a, b)"


def letters(request: dict, size: int = 26) -> Reply:
    vectors = [[text.lower().count(chr(97 + n)) for n in range(size)] for text in request["input"]]
    return Reply({"data": [{"index": n, "embedding": vector} for n, vector in enumerate(vectors)][::-1]})


@pytest.fixture
def endpoint(monkeypatch):
    with scripted_model() as scripted:
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("HITHERTO_EMBEDDER_URL", scripted.url)
        scripted.otherwise = letters
        yield scripted


@pytest.fixture
def reindex(db, capsys):
    def reindex(embedder: str) -> dict | str:
        status = main(["reindex", "--db", str(db), "--embedder", embedder, "--json"])
        out, err = capsys.readouterr()
        return err if status else json.loads(out)

    return reindex


def nearest(memory: Memory, query: str) -> tuple[str, str]:
    recalled = memory.recall(query, method="vector", k=1)
    return recalled.memories[0].text, recalled.note


def test_an_embedder_of_another_size_is_refused_until_reindex_and_nothing_is_dropped(
    db, memory, endpoint, reindex
):
    memory.remember_many([{"text": "Dana works at Fenn."}, {"text": "Buzz, fizz, jazz."}])
    before = memory.stats()

    with Memory(db, embedder=ENDPOINT) as other:
        assert other.recall("Fenn", method="keyword").memories  # Its index now holds the old vectors.
        with pytest.raises(ModelError, match=r"384-dimension.*hitherto reindex"):
            other.remember("A heron.")

        assert reindex(ENDPOINT) == {"embedder": ENDPOINT, "dimensions": 26, "passages": 2, "embedded": 2}
        assert nearest(other, "zzz") == ("Buzz, fizz, jazz.", "")
        assert other.recall("Where does Dana work?").answers == ["Fenn"]
        assert other.stats().facts == before.facts
    with pytest.raises(ModelError, match="26-dimension"):
        memory.recall("Fenn")


def test_a_stopped_reindex_goes_on_where_it_was(db, endpoint, reindex):
    with Memory(db, embedder="openai:old") as old:
        old.remember_many({"text": text, "learn": False} for text in [*["A heron."] * 69, "Jazz."])
    endpoint.will(letters, letters, letters, 401)

    with Memory(db, embedder=ENDPOINT) as memory:
        memory.recall("heron", method="keyword")
        assert "status 401" in reindex(ENDPOINT)
        assert nearest(memory, "heron")[1].endswith("not searched by meaning: 6.")
        assert [reindex(ENDPOINT)["embedded"] for _ in range(2)] == [6, 0]
        assert nearest(memory, "zzz") == ("Jazz.", "")


def test_reindex_with_a_model_that_does_not_work_changes_nothing(memory, tell, endpoint, reindex):
    tell("A heron.")
    endpoint.will(404)

    assert "status 404" in reindex(ENDPOINT)
    assert nearest(memory, "bird") == ("A heron.", "")


@pytest.mark.sqlite_only
def test_cypher_follows_a_reindex(memory, tell, endpoint, reindex):
    tell("abc"), tell("cab")
    assert memory.cypher(SIMILARITY).rows[0][0] < 0.9

    reindex(ENDPOINT)

    assert memory.cypher(SIMILARITY).rows == [[pytest.approx(1, abs=0.01)]]


def test_a_text_is_kept_while_the_endpoint_is_down_and_catches_up(db, endpoint, monkeypatch):
    monkeypatch.setenv("HITHERTO_EMBEDDER", ENDPOINT)
    endpoint.will(500, 500, 500)

    with Memory(db) as memory:
        assert "status 500" in memory.remember("Jazz.", learn=False).note
        assert "status 500" in memory.remember("A heron.", learn=False).note
    assert len(endpoint.requests) == 3

    with Memory(db) as memory:
        assert nearest(memory, "zzz") == ("Jazz.", "")


def test_a_model_that_changes_size_under_its_name_is_caught(db, endpoint, reindex):
    with Memory(db, embedder=ENDPOINT) as memory:
        memory.remember("A heron.", learn=False)
    endpoint.otherwise = lambda request: letters(request, 20)

    with Memory(db, embedder=ENDPOINT) as memory:
        assert "hitherto reindex" in nearest(memory, "heron")[1]
        assert reindex(ENDPOINT)["dimensions"] == 20
        assert nearest(memory, "heron") == ("A heron.", "")


@pytest.fixture
def folder(tmp_path):
    source = fetched("Xenova/all-MiniLM-L6-v2", ["onnx/model_quantized.onnx", "tokenizer.json"])
    shutil.copy(source / "onnx/model_quantized.onnx", tmp_path / "model.onnx")
    shutil.copy(source / "tokenizer.json", tmp_path)
    return tmp_path


def test_a_model_in_a_folder_finds_by_meaning(folder):
    with Memory(":memory:", embedder=str(folder)) as memory:
        memory.remember_many({"text": text, "learn": False} for text in ["A heron.", "A spanner.", "Tax."])

        assert nearest(memory, "bird") == ("A heron.", "")


def test_a_folder_without_a_model_is_refused_and_a_damaged_one_loses_no_text(folder):
    with pytest.raises(ModelError, match=r"must hold tokenizer\.json"):
        Memory(":memory:", embedder=str(folder.parent))
    (folder / "model.onnx").write_text("Not a network.")

    with Memory(":memory:", embedder=str(folder)) as memory:
        assert "can't be loaded" in memory.remember("A heron.").note
        assert nearest(memory, "heron")[0] == "A heron."
