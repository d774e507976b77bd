import re
from datetime import date, timedelta

import pytest

from jottings import LOCK, REPAIR, WORKED_OUT


def test_what_is_remembered_is_recalled_with_its_proof(client):
    stored = client.call("remember", text="I live in Porto.", at="2026-01-05")
    client.call("remember", text="I moved to Graz.", at="2026-03-01")

    assert client.call("recall", query="Where do I live?")["answers"] == ["Graz"]
    earlier = client.call("recall", query="Where do I live?", as_of="2026-02-01")
    assert (earlier["answers"], earlier["support"]) == (["Porto"], ["I live in Porto."])
    assert stored["id"] in [memory["id"] for memory in earlier["memories"]]


def test_a_result_that_is_no_object_is_put_in_one(client):
    items = [{"text": "Łódź is lovely."}, {"facts": [["Dana", "works_at", "Fenn"]], "key": None}]

    assert len(client.call("remember_many", items=items)["result"]) == 2
    assert "Fenn" in client.call("context", query="Where does Dana work?")["context"]


def test_a_call_without_arguments_needs_no_body(client):
    assert client.post("/v1/stats").json()["memories"] == 0


def test_a_call_by_get_is_told_to_post(client):
    reply = client.get("/v1/stats")

    assert (reply.status_code, reply.json()["detail"]) == (405, "This route takes POST, not GET.")


def test_null_leaves_an_argument_out_but_is_kept_inside_one(client):
    fact = {"subject": "Dana", "relation": "knows", "object": "Evan", "properties": {"since": None}}
    stored = client.call("remember", facts=[fact], role=None, speaker=None)

    assert stored["learned"][0]["properties"] == {"since": None}


@pytest.mark.parametrize(
    ("call", "arguments", "status", "told"),
    [
        ("recall", {}, 422, "`query`"),
        ("recall", {"query": "Who?", "as_of": "soon"}, 422, "`as_of` must be an ISO date"),
        ("recall", {"query": "Who?", "user": "other"}, 422, "`user`: There is no such argument"),
        ("forget", {"everything": True, "dryrun": True}, 422, "`dryrun`"),
        ("forget", {"everything": "false"}, 422, "`everything`"),
        ("remember_many", {"items": [{"text": "Fine."}, {"text": 3}]}, 422, "items[1]"),
        ("long_term/add_fact", {"subject": "Dana", "predicate": "knows", "obj": None}, 422, "no `object`"),
        ("recal", {"query": "Who?"}, 404, "There is no such route. /docs lists them"),
        ("merge", {"duplicate": "Nobody", "into": "Dana"}, 404, "No entity is called 'Nobody'"),
    ],
)
def test_a_bad_call_is_explained_and_changes_nothing(client, call, arguments, status, told):
    client.call("remember", facts=[["Dana", "knows", "Evan"]])

    given, detail = client.failure(call, **arguments)

    assert (given, told in detail) == (status, True), detail
    assert client.call("stats")["memories"] == 1


@pytest.mark.parametrize(
    ("body", "kind", "told"),
    [
        (b'{"text": "Hello."}', "application/x-www-form-urlencoded", "Content-Type: application/json"),
        (b'{"text": ', "application/json", "not JSON"),
        (b'{"text": "\xff"}', "application/json", "body"),
        (b'{"text": "\\ud800"}', "application/json", "`text`"),
        (b'{"\\ud800": 1}', "application/json", "`"),
        (b'{"text": "Hi.", "metadata": {"a": NaN}}', "application/json", "`metadata`"),
        (
            b'{"text": "Hi.", "metadata": {"a": ' + b"[" * 400 + b"]" * 400 + b"}}",
            "application/json",
            "nested",
        ),
        (b"[" * 100_000, "application/json", "body"),
    ],
    ids=["form", "cut", "latin-1", "surrogate", "surrogate key", "nan", "deep", "deeper"],
)
def test_a_body_that_cannot_be_used_is_explained(client, body, kind, told):
    reply = client.post("/v1/remember", content=body, headers={"Content-Type": kind})

    assert reply.status_code in (400, 422)
    assert told in reply.json()["detail"]


def test_the_openapi_page_loads_nothing_from_elsewhere(client):
    page = client.get("/docs").text
    sources = [source for source in re.findall(r'(?:src|href)="([^"]+)"', page) if source != "data:,"]

    assert "//" not in page
    assert [client.get(source).status_code for source in sources] == [200, 200]
    assert "/v1/recall" in client.get("/openapi.json").json()["paths"]


def test_a_computed_answer_arrives_as_the_spec_describes_it(client):
    client.call("remember_many", items=[LOCK, REPAIR])

    found, arm = client.call("recall", query=WORKED_OUT), client.call("compare", query=WORKED_OUT)["text"]

    assert (found["answer"], found["method"], found["path"]) == ("2025-07-01", "text", arm["path"])
    assert "“yesterday”" in arm["path"][0] and 0 < found["confidence"] <= 1
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert schemas["Recalled"]["properties"].keys() == {*found, "subgraph"}
    assert schemas["TextArm"]["properties"].keys() == arm.keys()


def test_every_call_of_the_library_is_a_route(server, memory):
    parts = {"": memory} | {
        f"{name}/": getattr(memory, name) for name in ("short_term", "long_term", "reasoning")
    }
    calls = {
        f"/v1/{prefix}{name.rstrip('_')}"
        for prefix, part in parts.items()
        for name in dir(type(part))
        if not name.startswith("_") and callable(getattr(part, name))
    }

    # One is the server's own business, and the other is a `with` block.
    assert calls - server.app.openapi()["paths"].keys() == {"/v1/close", "/v1/reasoning/trace"}


def test_the_three_memories_are_routes(client):
    client.call("short_term/add_message", session_id="s", role="user", content="Dana works at Fenn.")
    client.call("short_term/update_session", session_id="s", archived=True)
    trace = client.call("reasoning/record_trace", session_id=None, task="Fix it.", steps=[{"thought": "Hm."}])

    assert client.call("long_term/get_entity_by_name", name="Fenn")["result"]["name"] == "Fenn"
    assert client.call("long_term/get_entity_by_name", name="Nobody") == {"result": None}
    assert client.call("short_term/list_sessions")["result"] == []
    assert len(client.call("short_term/list_sessions", archived=None)["result"]) == 1
    assert [each["id"] for each in client.call("reasoning/list_traces")["result"]] == [trace["id"]]


@pytest.mark.parametrize("route", ["remember", "capture"])
def test_the_servers_own_zone_is_not_taken_for_the_callers(client, far_from_utc, route):
    client.call(route, text="I adopted Biscuit yesterday.")

    recalled = client.call("recall", query="Who did I adopt yesterday?")
    said = date.fromisoformat(recalled["memories"][0]["at"][:10])
    assert recalled["facts"][0]["valid_from"] == f"{said - timedelta(days=1)}T00:00:00Z"


def test_a_caller_gives_their_zone_in_the_time(client):
    told = client.call("remember", text="I adopted Biscuit yesterday.", at="2026-09-15T06:30+08:00")

    assert told["learned"][0]["properties"] == {"when": "2026-09-14"}
