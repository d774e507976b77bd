from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import pytest

from hitherto.server.http import tokens
from hitherto.server.http.rates import Rates
from launchers.http import Client, served


def test_a_revoked_token_stops_working_at_once(server, client):
    client.call("stats")
    tokens.revoke(server.store, client.secret)

    assert client.failure("stats")[0] == 401


def test_a_token_stops_working_when_it_expires(server, monkeypatch):
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    client = server.client(expires_at=tomorrow)
    client.call("stats")
    monkeypatch.setattr("hitherto.store.transaction.now", lambda: tomorrow)

    assert client.failure("stats")[0] == 401


def test_a_token_may_be_a_password_and_a_browser_is_asked_for_one(server, client):
    browser = Client(server.url, Accept="text/html")

    assert browser.get("/docs").headers["WWW-Authenticate"].startswith("Basic")
    assert browser.get("/docs", auth=("anyone", client.secret)).status_code == 200
    assert browser.get("/docs", headers={"Authorization": "Basic %%%"}).status_code == 401


def test_an_applications_token_acts_for_the_user_that_it_names(server):
    secret = server.client(None).secret
    Client(server.url, secret, Hitherto_User=quote("Łucja 100%")).call("remember", text="Hello.")

    assert server.client("Łucja 100%").call("stats")["memories"] == 1
    assert Client(server.url, secret, Hitherto_User="Ben").call("stats")["memories"] == 0
    status, detail = Client(server.url, secret).failure("stats")
    assert (status, "Hitherto-User" in detail) == (403, True)


@pytest.mark.parametrize("named", ["", "%20", "%00", "%ff", "a" * 1001])
def test_a_name_that_no_user_can_have_is_refused(server, named):
    assert Client(server.url, server.client(None).secret, Hitherto_User=named).failure("stats")[0] == 400


def test_each_teammate_is_i_in_what_they_say_and_ask(server, user):
    dana, evan, farah = (server.client(user, speaker=name) for name in ("Dana", "Evan", "Farah"))
    dana.call("remember", text="I live in Porto.")
    evan.call("remember_many", items=[{"text": "I live in Graz."}])

    assert evan.call("recall", query="Where does Dana live?")["answers"] == ["Porto"]
    asked = [each.call("recall", query="Where do I live?")["answers"] for each in (dana, evan, farah)]
    assert asked == [["Porto"], ["Graz"], []]


def test_a_teammate_cannot_speak_as_another(server, user):
    dana = server.client(user, speaker="Dana")

    assert dana.failure("remember", text="I quit.", speaker="Evan")[0] == 403
    assert (
        dana.failure("remember_many", items=[{"text": "Hi."}, {"text": "No.", "speaker": "Evan"}])[0] == 403
    )
    assert dana.call("stats")["memories"] == 0


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example:80"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_another_site_is_refused_even_with_a_token(client, headers):
    assert client.post("/v1/stats", headers=headers).status_code == 403


def test_its_own_pages_and_the_names_and_sites_that_it_was_given_are_let_in(db):
    site = "https://app.example"
    with served(db, allowed_hosts=("Memory.example",), allowed_origins=(site,)) as server:
        client = server.client()
        for headers in ({"Origin": server.url}, {"Host": "[::1]:80"}, {"Host": "memory.example:443"}):
            assert client.post("/v1/stats", headers=headers).status_code == 200
        asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}

        assert Client(server.url, Origin=site).options("/v1/stats", headers=asking).status_code == 200
        assert (
            client.post("/v1/stats", headers={"Origin": site}).headers["Access-Control-Allow-Origin"] == site
        )


def test_a_body_past_the_limit_is_refused_whether_or_not_it_states_its_length(db):
    body = b'{"text": "' + b"word " * 400 + b'"}'
    with served(db, largest_body=1000) as server:
        client = server.client()
        for path in ("/v1/remember", "/mcp"):
            replies = [
                client.post(path, content=content, headers={"Content-Type": "application/json"})
                for content in (body, iter([body[:900], body[900:]]))
            ]
            assert [reply.status_code for reply in replies] == [413, 413]
            assert all("1,000 bytes" in reply.json()["detail"] for reply in replies)
        assert client.call("stats")["memories"] == 0


def test_a_caller_past_the_rate_is_told_to_wait_and_others_are_not(db):
    with served(db, rate=1) as server:
        client = server.client()
        first, second = client.post("/v1/stats"), client.post("/v1/stats")

        assert (first.status_code, second.status_code) == (200, 429)
        assert 1 <= int(second.headers["Retry-After"]) <= 60
        assert server.client("other").post("/v1/stats").status_code == 200


def test_a_bucket_fills_again_evenly():
    rates = Rates(2)

    assert [rates.wait("a", now) for now in (0, 0, 0, 15, 30, 30, 500, 500, 500)] == [
        0,
        0,
        30,
        15,
        0,
        30,
        0,
        0,
        30,
    ]


def test_a_read_is_stopped_at_the_time_limit_and_a_write_is_not(db):
    with served(db, query_seconds=0) as server:
        client = server.client()

        assert client.call("remember", text="I live in Porto.")["learned"]
        assert client.failure("recall", query="Where do I live?")[0] == 504
