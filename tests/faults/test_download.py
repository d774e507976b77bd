import json
import threading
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


@pytest.fixture(params=[CutOff, SignInPage])
def broken_hub(request):
    with ThreadingHTTPServer(("127.0.0.1", 0), request.param) as server:
        server.has_sent = False
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "NO_PROXY": "127.0.0.1"}
        server.shutdown()


def test_a_broken_download_keeps_the_text_and_no_part_of_the_model(db, tmp_path, broken_hub, memory):
    models = tmp_path / "models"
    env = broken_hub | {"HITHERTO_MODELS": str(models), "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "0"}

    ran = victim.run("command", db, "remember", "I live in Graz.", "--json", env=env)

    assert "Can't download" in json.loads(ran.stdout)["note"]
    assert "Traceback" not in ran.stderr
    assert [path for path in models.rglob("*") if path.is_file()] == []
    assert memory.recall("Where do I live?").answers == ["Graz"]
