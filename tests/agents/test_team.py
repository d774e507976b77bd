"""Hooks and applications on a real hitherto server, which is sometimes out of reach."""

import http.client
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import openai
import pytest

from hitherto import Memory
from hitherto.agents import MemoryTools, wrap
from launchers.http import served
from launchers.model import Say


class Line(ThreadingHTTPServer):
    """A proxy before the server. It is up, down, moved, or deaf: passing requests on, and no reply back."""

    def __init__(self, server) -> None:
        super().__init__(("127.0.0.1", 0), Relay)
        self.url, self.behind, self.state, self.paths = (
            f"http://127.0.0.1:{self.server_port}",
            server,
            "up",
            [],
        )

    def token(self, user="team", **rights) -> str:
        with self.behind.client(user, **rights) as client:
            return client.secret


class Relay(BaseHTTPRequestHandler):
    def do_POST(self):
        body, state = self.rfile.read(int(self.headers["Content-Length"] or 0)), self.server.state
        self.server.paths.append(self.path)
        status, reply = 302, b""
        if state in ("up", "deaf"):
            onward = http.client.HTTPConnection(self.server.behind.url.removeprefix("http://"))
            onward.request("POST", self.path, body, dict(self.headers))
            with onward.getresponse() as response:
                status, reply = response.status, response.read()
        if state in ("up", "moved"):
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(reply)

    do_GET = do_POST

    def log_message(self, *arguments):
        pass


@pytest.fixture
def line(tmp_path):
    with served(tmp_path / "team.db") as server, Line(server) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,)).start()
        yield proxy
        proxy.shutdown()


@pytest.fixture
def team(line, tmp_path):
    with Memory(tmp_path / "team.db", user="team") as opened:
        yield opened


@pytest.fixture
def teammate(editor, line, tmp_path):
    def teammate(name, session):
        (path := tmp_path / f"{name}.token").write_text(line.token(speaker=name) + "\r\n")
        return editor(session, "shop", "--db", line.url, "--token-file", path)

    return teammate


def waiting(folder):
    return list(folder.rglob("*.json"))


def test_what_one_teammate_says_reaches_another(teammate, memory):
    dana = teammate("Dana", "one")
    dana.prompt("Remember this: staging is on port 5433.")

    assert "Dana: Remember this: staging is on port 5433." in teammate("Evan", "two").start()
    assert dana.errors == []
    assert memory.stats().memories == 0


@pytest.mark.parametrize("outage", ["down", "deaf"])
def test_in_an_outage_a_hook_reads_the_local_store_and_later_delivers_once(
    teammate, line, team, memory, said, private_data_folder, outage
):
    memory.remember("I live in Porto.")
    dana, line.state = teammate("Dana", "one"), outage
    assert "Porto" in dana.start()
    dana.prompt("Draw a heron.")
    dana.stop("The heron is drawn.")
    assert "heron is drawn" in teammate("Dana", "two").start()
    assert len(dana.errors) == 3

    line.state = "up"
    teammate("Dana", "three").start()

    assert said(within=team) == [("user", "Draw a heron."), ("assistant", "The heron is drawn.")]
    assert waiting(private_data_folder) == []


@pytest.mark.parametrize("outage", ["down", "deaf"])
def test_an_application_goes_on_in_an_outage_and_later_delivers_once(
    model, session, line, team, said, warnings, outage
):
    token, line.state = line.token(), outage
    client = wrap(openai.OpenAI(), session(store=line.url, token=token))
    model.will(call := Say(tool="move"), "Moved.")
    history = [{"role": "user", "content": "I moved to Graz."}]
    history.append(client.chat.completions.create(model="m", messages=history).choices[0].message)
    history.append({"role": "tool", "tool_call_id": call.id, "content": "ok"})
    assert client.chat.completions.create(model="m", messages=history).choices[0].message.content == "Moved."
    assert len(warnings()) == 1

    line.state = "up"
    later = session("two", line.url, token=token)
    for _ in range(2):
        wrap(client, later).responses.create(model="m", input="Where do I live?")

    assert said(within=team) == [("user", "I moved to Graz."), ("assistant", "Moved.")]
    assert len(team.reasoning.list_traces()) == 1
    assert "--LIVES_IN--> Graz" in model.heard


def test_an_applications_users_never_get_each_others_late_writes(session, line):
    token, line.state = line.token(user=None), "down"

    def tools(user, prompt="Hello."):
        return MemoryTools(session(store=line.url, token=token, user=user), prompt)

    tools("Zoë 1%", "I live in Porto.").ensure_memory_stored("Noted.")
    line.state = "up"
    for user in ("evan", "Zoë 1%"):
        assert tools(user).ensure_memory_stored("Hello.").stored

    assert tools("evan").query_memory("Where do I live?")["answer"] is None
    assert tools("Zoë 1%").query_memory("Where do I live?")["answer"] == "Porto"


def test_a_write_that_can_never_be_taken_does_not_block_the_rest(teammate, team, said, private_data_folder):
    teammate("Dana", "x" * 2000).stop("Its session's name is too long.")
    teammate("Dana", "one").stop("Done.")

    assert said(within=team) == [("assistant", "Done.")]
    assert len(list(private_data_folder.rglob("*.refused"))) == 1


def test_what_is_forgotten_locally_in_an_outage_never_reaches_the_server(teammate, line, team, memory, said):
    dana, line.state = teammate("Dana", "one"), "down"
    dana.stop("The heron is drawn.")
    dana.stop("The egret is drawn.")

    gone = memory.forget(id=memory.short_term.get_conversation("one").messages[0].id)
    line.state = "up"
    dana.start()

    assert gone.sentences == ["The heron is drawn."]
    assert said(within=team) == [("assistant", "The egret is drawn.")]


def test_a_wrong_token_is_named_and_a_redirect_is_not_followed(session, line, warnings):
    memory = session(store=line.url, token="opensesame")
    MemoryTools(memory, "").query_memory("herons")
    line.state = "moved"
    MemoryTools(memory, "").query_memory("herons")

    assert ["401" in warnings()[0], "302" in warnings()[1]] == [True, True]
    assert "opensesame" not in str(warnings())
    assert "/elsewhere" not in line.paths
