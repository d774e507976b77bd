import json
import os
import sys
from contextlib import suppress

import pytest

HOSTILE = "[bold red]Zed[/] [/oops] :smile: \x1b]0;owned\x07 \x9b2J \u202e"
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.mark.parametrize("styled", [False, True], ids=["pipe", "terminal"])
@pytest.mark.parametrize(
    "arguments",
    [
        ["recall", "Zed", "--method", "keyword"],
        ["compare", "Zed"],
        ["context", "Zed"],
        ["entities"],
        ["neighbors", "Orla"],
        ["history"],
        ["forget", "--everything", "--dry-run"],
        ["history", "--json"],
    ],
    ids=" ".join,
)
def test_stored_text_is_never_markup_or_escapes(memory, run, monkeypatch, arguments, styled):
    memory.remember(f"Orla knows {HOSTILE}", facts=[("Orla", "knows", HOSTILE)], learn=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: styled)
    monkeypatch.setenv("COLUMNS", "300")

    out = run(*arguments).out

    assert "[bold red]Zed[/] [/oops] :smile: \\u001b]0;owned" in out
    assert not any(raw in out for raw in ("\x1b]", "\x07", "\x9b", "\u202e"))


def test_json_keeps_the_value_of_what_it_escapes(memory, run):
    memory.remember(f"{HOSTILE} end", learn=False)

    assert run("recall", "Zed", "--json").json["memories"][0]["text"] == f"{HOSTILE} end"


def test_a_stored_newline_starts_no_row_of_its_own(memory, run):
    memory.remember("Gate\n2020-01-01  forged", learn=False)

    assert len(run("recall", "gate", "--method", "keyword").out.splitlines()) == 1


def test_a_terminal_gets_colour_and_lines_that_fit(memory, spawn):
    memory.remember("The gate sticks in wet weather, so lift it as you push. " * 3, learn=False)
    screen, tty = pytest.importorskip("pty").openpty()
    narrow = {"COLUMNS": "40", "TERM": "xterm", "NO_COLOR": ""}
    spawn("recall", "gate", "--method", "keyword", stdout=tty, env=narrow).communicate()
    os.close(tty)
    shown = b""
    with os.fdopen(screen, "rb", buffering=0) as reading, suppress(OSError):
        while more := reading.read(4096):
            shown += more

    first, *wrapped = shown.decode().splitlines()
    assert "\x1b[" in first
    assert len(wrapped) > 3


@pytest.mark.parametrize("locale", [ASCII_LOCALE, {"PYTHONIOENCODING": "cp1252"}], ids=["ascii", "cp1252"])
def test_text_survives_a_locale_that_is_not_utf8(spawn, tmp_path, locale):
    place = ["--db", str(tmp_path / "Łódź.db"), "--user", "Łucja"]
    spawn("remember", "Trams run in Łódź.", *place, env=locale).communicate()
    spawn("remember", *place, env=locale).communicate("Łódź is flat.".encode())

    out, _ = spawn("recall", "Łódź", "--method", "keyword", "--json", *place, env=locale).communicate()

    assert {each["text"] for each in json.loads(out)["memories"]} == {"Trams run in Łódź.", "Łódź is flat."}
    assert json.loads(spawn("stats", "--json", *place).communicate()[0])["memories"] == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_that_windows_writes_can_be_piped_in(memory, run, encoding):
    run("remember", stdin="Łódź is flat.\r\n".encode(encoding))

    assert memory.recall("flat").memories[0].text == "Łódź is flat."


def test_binary_input_is_refused(run):
    assert run("remember", stdin=b"\x89PNG\r\n\x1a\n\0\0\xff").failure


def test_a_reader_that_stops_early_causes_no_traceback(team, spawn):
    reading, writing = os.pipe()
    os.close(reading)
    process = spawn("history", stdout=writing)
    os.close(writing)

    assert process.communicate()[1] == b""
