"""Every route that the application has, whoever added it, is held to the same rules."""

import re

from hitherto.server.explorer.files import files
from hitherto.server.http import calls
from launchers.http import Client

OPEN = {"/health", "/health/ready", *files()}
SECRET = "Zanzibar"


def table(server) -> list[tuple[str, str]]:
    """A mount has no methods of its own, and is tried with a file below it."""
    return [
        (method, re.sub(r"\{.*?\}", "x", route.path) + ("" if hasattr(route, "methods") else "/x"))
        for route in server.app.routes
        for method in getattr(route, "methods", None) or ["GET"]
    ]


def revision(server, user: str) -> int:
    with server.store.read(user) as graph:
        return graph.transaction.revision


def fill(client) -> dict:
    """Store a secret, and return for each argument's name a value that aims at it without holding it."""
    said = client.call(
        "remember",
        text=f"Orla lives in {SECRET}.",
        facts=[["Orla", "lives in", SECRET], ["Orla B", "visits", SECRET]],
        session="s",
    )
    trace = client.call("reasoning/start_trace", session_id="s", task=f"Book Orla a flight to {SECRET}.")
    step = client.call("reasoning/add_step", trace_id=trace["id"], thought=f"{SECRET} is far.")
    client.call("reasoning/record_tool_call", step_id=step["id"], tool_name=f"fly_to_{SECRET}")
    client.call("long_term/add_preference", category="travel", preference=f"Orla likes {SECRET}.")
    client.call("long_term/add_rule", text=f"Always mention {SECRET}.")
    client.call("context")  # Any read catches up with vectors that are due, which would pass for a change.
    return {
        **dict.fromkeys(("entity", "into", "name", "subject", "source"), "Orla"),
        **dict.fromkeys(("duplicate", "target", "obj"), "Orla B"),
        **dict.fromkeys(("content", "task", "preference", "category", "tool_name"), "Book Orla a flight."),
        **dict.fromkeys(("predicate", "relationship_type"), "knows"),
        "entity_type": "Person",
        "role": "user",
        "confidence": 0.5,
        "session_id": "s",
        "message_id": said["id"],
        "trace_id": trace["id"],
        "step_id": step["id"],
        "text": "Orla knows Ben.",
        "items": [{"text": "Orla knows Ben."}],
        "query": "Where does Orla live?",
        "id": said["learned"][0]["id"],
        ("/v1/cypher", "query"): "MATCH (n) RETURN n",
        ("/v1/sparql", "query"): "SELECT * { ?s ?p ?o }",
    }


def aimed(server, samples: dict) -> list[tuple[str, dict]]:
    """A request for each REST route. One whose argument has no sample in `fill` fails here."""
    spec = server.app.openapi()
    requests = []
    for path, operations in spec["paths"].items():
        content = operations.get("post", {}).get("requestBody", {}).get("content", {})
        if body := content.get("application/json"):
            schema = spec["components"]["schemas"][body["schema"]["$ref"].rpartition("/")[2]]
            wanted = {*schema.get("required", ()), *{"text", "query", "id"} & schema["properties"].keys()}
            requests.append((path, {name: samples.get((path, name)) or samples[name] for name in wanted}))
    # What erases goes last, or the rest would have nothing to aim at.
    return sorted(requests, key=lambda request: bool(re.search("forget|delete|clear", request[0])))


def test_without_a_good_token_only_health_and_the_explorers_files_answer(server, client):
    strangers = [Client(server.url), Client(server.url, client.secret[:-4] + "zzzz")]
    strangers.append(Client(server.url, client.secret[:-12] + "0" * 12))

    for stranger in strangers:
        statuses = {
            (method, path): stranger.request(method, path).status_code for method, path in table(server)
        }
        assert {path for (_, path), status in statuses.items() if status != 401} == OPEN
    assert ("POST", "/mcp") in statuses


def test_a_token_cannot_name_another_user_on_any_route(server, client):
    naming = {"Hitherto-User": "other"}
    statuses = {
        path: client.request(method, path, headers=naming).status_code for method, path in table(server)
    }

    assert {path for path, status in statuses.items() if status != 403} == OPEN


def test_another_users_token_sees_nothing_and_changes_nothing(server, client, user):
    requests = aimed(server, fill(client))
    other, before = server.client(f"not {user}"), revision(server, user)

    replies = [other.post(path, json=arguments) for path, arguments in requests]
    replies += [other.request(method, path) for method, path in table(server)]

    assert [reply.url.path for reply in replies if SECRET in reply.text or reply.status_code >= 500] == []
    assert revision(server, user) == before
    # The same requests do reach the secret with its owner's token.
    owners = {path: client.post(path, json=arguments) for path, arguments in requests}
    assert {path: reply.text for path, reply in owners.items() if reply.status_code != 200} == {}
    assert {"/v1/recall", "/v1/neighbors", "/v1/history"} <= {p for p in owners if SECRET in owners[p].text}


def test_a_read_only_token_changes_nothing_by_any_route(server, client, user):
    requests = aimed(server, fill(client))
    reader, before = server.client(user, read_only=True), revision(server, user)

    statuses = {path: reader.post(path, json=arguments).status_code for path, arguments in requests}

    assert revision(server, user) == before
    assert (statuses["/v1/recall"], statuses["/v1/forget"], statuses["/v2/graph/extract"]) == (200, 403, 403)
    assert set(statuses.values()) <= {200, 403, 404}


def test_no_call_takes_a_path_or_a_user():
    """Either would let a caller reach past their own memory."""
    taken = {each for name in (*calls.READS, *calls.WRITES) for each in calls.signature(name).parameters}

    assert not {"path", "db", "user", "ontology"} & taken
