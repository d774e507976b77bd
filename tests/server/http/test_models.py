import json

from launchers.http import served
from launchers.model import Reply, scripted_model


def test_a_server_gives_its_extractor_and_embedder_to_its_users(tmp_path, monkeypatch):
    text = "Dana works at Fenn."
    fact = {"quote": text, "subject": "Dana", "relation": "mentors", "object": "Fenn", "state": "holds"}
    fact |= {"valid_from": None, "valid_until": None, "confidence": 1}
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("HITHERTO_LLM", "openai:reads")
    with scripted_model() as model:
        monkeypatch.setenv("HITHERTO_LLM_URL", model.url)
        monkeypatch.setenv("HITHERTO_EMBEDDER_URL", model.url)
        model.will(Reply({"data": [{"index": 0, "embedding": [1, 0]}]}), json.dumps({"facts": [fact]}))
        with served(tmp_path / "team.db", embedder="openai:embeds", extractor="llm") as server:
            [learned] = server.client().call("remember", text=text)["learned"]

    assert learned["rel"] == "MENTORS"
    assert [request["model"] for request in model.requests] == ["embeds", "reads"]
