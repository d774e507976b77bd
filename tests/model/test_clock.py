import ctypes
from datetime import UTC, datetime
from types import SimpleNamespace

from hitherto.model import time


def test_on_windows_an_older_python_reads_the_precise_clock(monkeypatch):
    def precise(ticks):
        ticks.contents.value = 116_444_736_000_000_000 + 15  # 1.5 microseconds into 1970

    kernel32 = SimpleNamespace(GetSystemTimePreciseAsFileTime=precise)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(time, "sys", SimpleNamespace(platform="win32", version_info=(3, 12)))

    assert time.now() == datetime(1970, 1, 1, microsecond=1, tzinfo=UTC)
