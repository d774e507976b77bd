import json
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from launchers import victim


class CutOff(BaseHTTPRequestHandler):
    """A hub that sends half of a file, and then no longer has it."""

    def do_HEAD(self):
        self.send_response(200)
        for header in (("Content-Length", "2000"), ("ETag", '"abc"'), ("X-Repo-Commit", "a" * 40)):
            self.send_header(*header)
        self.end_headers()

    def do_GET(self):
        if self.server.has_sent:
            return self.send_error(404)
        self.server.has_sent = True
        self.do_HEAD()
        return self.wfile.write(b"x" * 1000)


class SignInPage(BaseHTTPRequestHandler):
    """What a hotel's network answers to every request."""

    def do_HEAD(self):
        self.send_response(200)
        self.send_header("Content-Length", "14")
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(b"<p>Sign in</p>")


class OtherFile(CutOff):
    """A hub that sends a whole file, but not the model's."""

    def do_GET(self):
        self.server.fetched.append(self.path)
        self.do_HEAD()
        self.wfile.write(b"x" * 2000)


@contextmanager
def hub(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.has_sent, server.fetched = False, []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server, {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "NO_PROXY": "127.0.0.1"}
        server.shutdown()


@pytest.fixture(params=[CutOff, SignInPage])
def broken_hub(request):
    with hub(request.param) as (_, env):
        yield env


def test_the_model_is_asked_for_by_its_commit_and_another_file_is_not_kept(tmp_path):
    models = tmp_path / "models"
    code = "from hitherto.language.models.encoder import Encoder; Encoder().embed(['hello'])"
    with hub(OtherFile) as (server, env):
        env |= {"HITHERTO_MODELS": str(models), "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "0"}
        ran = subprocess.run(
            [sys.executable, "-c", code], env=os.environ | env, capture_output=True, text=True
        )

    assert "wrong SHA-256" in ran.stderr.splitlines()[-1]
    assert re.search("/resolve/[0-9a-f]{40}/", server.fetched[0])
    assert [path for path in models.rglob("*") if path.is_file()] == []


def test_a_broken_download_keeps_the_text_and_no_part_of_the_model(db, tmp_path, broken_hub, memory):
    models = tmp_path / "models"
    env = broken_hub | {"HITHERTO_MODELS": str(models), "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "0"}

    ran = victim.run("command", db, "remember", "I live in Graz.", "--json", env=env)

    assert "Can't download" in json.loads(ran.stdout)["note"]
    assert "Traceback" not in ran.stderr
    assert [path for path in models.rglob("*") if path.is_file()] == []
    assert memory.recall("Where do I live?").answers == ["Graz"]
