"""Who may have the page's files, and who may call its private routes."""

import re
import signal
import subprocess
import sys
import time

import pytest

from hitherto import Memory
from hitherto.server.explorer.files import files
from hitherto.server.http import calls
from launchers.http import PATIENCE, Client


def test_the_page_and_all_that_it_links_need_no_token_and_forbid_other_code(server):
    stranger = Client(server.url)
    page = stranger.get("/ui")
    linked = [f"/{path}" for path in re.findall(r'(?:src|href)="(.*?)"', page.text)]

    assert {stranger.get(path).status_code for path in [*linked, "/ui/vis-network.js"]} == {200}
    assert "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]


def test_only_static_files_are_open(server):
    assert {file.suffix for file in files().values()} == {".html", ".css", ".js", ".svg"}
    assert Client(server.url).get("/ui/%2e%2e/routes.py").status_code == 401
    assert "/ui" not in str(list(server.app.openapi()["paths"]))


def test_the_private_routes_keep_to_the_tokens_user_and_rights(server):
    owner, other, reader = (
        server.client("owner"),
        server.client("other"),
        server.client("owner", read_only=True),
    )
    said = owner.call("remember", text="Orla lives in Zanzibar.", facts=[["Orla", "lives in", "Zanzibar"]])
    fact, orla = said["learned"][0]["id"], owner.call("entities", filter="Orla")["entities"][0]["id"]
    requests = {
        "overview": {},
        "scene": {"facts": [fact], "entities": [orla], "messages": [said["id"]], "around": True},
        "evidence": {"facts": [fact]},
        "entity": {"id": orla},
        "find": {"text": "Zan"},
        "correct": {"id": fact},
    }

    def replies(client):
        return {name: client.post(f"/ui/{name}", json=body) for name, body in requests.items()}

    assert {f"explorer.{name}" for name in requests} == {*calls.EXPLORER_READS, *calls.EXPLORER_WRITES}
    assert [name for name, reply in replies(other).items() if "Zanzibar" in reply.text] == []
    read = replies(reader)
    assert read.pop("correct").status_code == 403
    assert all("Zanzibar" in reply.text for reply in read.values())
    assert owner.call("recall", query="Where does Orla live?")["answers"] == ["Zanzibar"]


@pytest.mark.skipif(
    sys.platform == "win32", reason="Its browser is a shell script, and it stops by a signal."
)
def test_ui_hands_the_browser_a_token_once_and_stores_none(db, tmp_path, monkeypatch):
    with Memory(db, user="alex") as memory:
        memory.remember(facts=[("Orla", "lives in", "Graz")])
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part" && mv "{opened}.part" "{opened}"\n')
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    command = [sys.executable, "-m", "hitherto", "ui", "--db", str(db), "--user", "alex", "--read-only"]

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url, _, secret = process.stdout.readline().strip().partition("/ui#token=")
            deadline = time.monotonic() + PATIENCE
            while not opened.exists() and time.monotonic() < deadline:
                time.sleep(0.05)
            link, stranger, holder = opened.read_text().strip(), Client(url), Client(url, secret)

            assert url.startswith("http://127.0.0.1:") and secret not in link
            assert "location" not in stranger.get("/ui?ticket=é").headers
            assert stranger.get(link).headers["location"] == f"/ui#token={secret}"
            assert "location" not in stranger.get(link).headers
            assert Client(url, link.rpartition("=")[2]).failure("stats")[0] == 401
            assert holder.call("stats")["facts"] == 1
            assert holder.failure("forget", everything=True)[0] == 403
        finally:
            process.send_signal(signal.SIGTERM)

    assert process.returncode == 0
    listed = subprocess.run([*command[:3], "token", "list", "--db", str(db)], capture_output=True, text=True)
    assert "no tokens" in listed.stdout
