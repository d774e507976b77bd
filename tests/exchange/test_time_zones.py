"""An import keeps the UTC offset that its source gives."""

import json

import pytest

from hitherto import InputError, Memory

ADOPTION = "I adopted Biscuit yesterday."
AT, IN_UTC = "2026-09-15T06:30:00+08:00", "2026-09-14T22:30:00Z"


def files(at: str) -> dict[str, object]:
    message = {"uuid": "m", "sender": "human", "text": ADOPTION, "created_at": at}
    return {
        "note.md": f"---\ndate: {at}\n---\n{ADOPTION}\n",
        "facts.csv": f"subject,relation,object,at,support\nI,adopted,Biscuit,{at},{ADOPTION}\n",
        "conversations.json": [{"uuid": "c", "name": "Pets", "chat_messages": [message]}],
    }


@pytest.mark.parametrize("name", files(AT))
@pytest.mark.parametrize("at", [AT, "15 Sep 2026 06:30 +0800"])
def test_a_message_is_on_the_day_that_its_source_gives(memory, saved, name, at):
    memory.import_(saved(name, files(at)[name]))

    assert "- [2026-09-15] " in memory.context("Biscuit")


@pytest.mark.parametrize("name", files(AT))
def test_a_record_is_known_by_its_moment_in_any_zone(memory, saved, name):
    memory.import_(saved(name, files(IN_UTC)[name]))
    memory.import_(saved(name, files(AT)[name]))

    assert memory.stats().memories == 1


def test_a_message_in_rdf_keeps_its_offset(memory, tmp_path):
    with Memory(":memory:") as first:
        first.remember(ADOPTION, at=AT)
        first.export(path := tmp_path / "memory.trig")
    path.write_text(path.read_text(encoding="utf-8").replace(IN_UTC, AT), encoding="utf-8")
    memory.import_(path)

    assert "- [2026-09-15] " in memory.context("Biscuit")


@pytest.fixture
def snapshot(tmp_path):
    with Memory(":memory:") as first:
        first.remember(ADOPTION, at=AT)
        first.export(path := tmp_path / "first.jsonl")
    return path


def test_a_snapshot_keeps_the_offset(memory, snapshot, tmp_path):
    memory.import_(snapshot)
    memory.export(again := tmp_path / "again.jsonl")

    [message] = [each for each in map(json.loads, again.read_bytes().splitlines()) if each.get("role")]
    assert (message["at"], message["utc_offset"]) == (IN_UTC, 8 * 3600)
    assert "[2026-09-15] user: " in memory.context()


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ('"utc_offset": 28800', '"utc_offset": 86400'),
        ('"utc_offset": 28800', f'"utc_offset": {10**30}'),
        ('"utc_offset": 28800', '"utc_offset": "east"'),
        (f'"at": "{IN_UTC}"', '"at": "9999-12-31T23:00:00Z"'),
        (f'"at": "{IN_UTC}"', '"at": "0001-01-01T00:00:00+08:00"'),
    ],
)
def test_a_snapshot_with_an_impossible_local_time_is_refused(memory, snapshot, good, bad):
    snapshot.write_text(snapshot.read_text(encoding="utf-8").replace(good, bad), encoding="utf-8")

    with pytest.raises(InputError, match=r"`utc_offset`|`at`"):
        memory.import_(snapshot)
    assert memory.stats().memories == 0
