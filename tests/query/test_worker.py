"""The worker and its limits, with an engine that misbehaves on request."""

import os

import psutil
import pytest

from hitherto import QueryError
from hitherto.model.queries import Limits
from hitherto.query.worker import Worker

ENGINE = """
import os, re
from hitherto import QueryError

class Engine:
    kept = None
    def keep(self, value): self.kept = value
    def give(self): print("noise"); return self.kept
    def pid(self): return os.getpid()
    def refuse(self): raise QueryError("No.")
    def spin(self): re.match("(a+)+$", "a" * 99 + "b")
    def grow(self):
        held = []
        while len(held) < 500: held.append(b"x" * 2**20)
        self.spin()
    def crash(self): os._exit(1)
    def fail(self): return 1 / 0
"""


@pytest.fixture
def worker(tmp_path, monkeypatch):
    (tmp_path / "unruly.py").write_text(ENGINE)
    monkeypatch.syspath_prepend(tmp_path)
    worker = Worker("unruly:Engine")
    yield worker
    worker.stop()


def test_an_engine_keeps_its_state_in_another_process_through_a_refusal(worker):
    worker.call("keep", [1, "two"])
    with pytest.raises(QueryError, match=r"^No\.$"):
        worker.call("refuse", limits=Limits())

    assert worker.call("give") == [1, "two"]
    assert worker.call("pid") != os.getpid()


@pytest.mark.parametrize(
    ("method", "limits", "message"),
    [
        ("spin", Limits(seconds=0.2), "stopped after 0.2 s"),
        ("grow", Limits(megabytes=50), "stopped at 50 MB"),
        ("crash", Limits(), "crashed"),
        ("fail", Limits(), "ZeroDivisionError"),
    ],
)
def test_an_engine_that_goes_wrong_is_ended_and_the_next_call_gets_a_new_one(worker, method, limits, message):
    worker.call("keep", 1)
    pid = worker.call("pid")
    with pytest.raises(QueryError, match=message):
        worker.call(method, limits=limits)

    assert not worker.running
    assert not psutil.pid_exists(pid)
    assert worker.call("give") is None


def test_an_engine_that_cant_be_imported_is_named():
    with pytest.raises(QueryError, match="no_such_engine"):
        Worker("no_such_engine:Engine").call("give")


def test_a_result_is_never_cut_short():
    assert Limits(rows=2).take("ab") == ["a", "b"]
    with pytest.raises(QueryError, match="more than 2 rows"):
        Limits(rows=2).take("abc")
