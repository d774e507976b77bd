import json
import zipfile
from datetime import UTC, datetime

import pytest

from hitherto import Skipped

MARCH = datetime(2024, 3, 1, 12, tzinfo=UTC)


def node(parent, role, text, minutes=0, **more):
    message = {
        "author": {"role": role},
        "create_time": MARCH.timestamp() + 60 * minutes,
        "content": {"content_type": "text", "parts": [text]},
    }
    return {"parent": parent, "message": message | more}


CHATGPT = {
    "id": "c1",
    "title": "Moving",
    "current_node": "d",
    "mapping": {
        "d": node("c", "assistant", "Porto is lovely. I live in Berlin.", 2),
        "root": {"parent": None, "message": None},
        "a": node("root", "system", "Be kind."),
        "draft": node("a", "user", "I live in Oslo."),
        "b": node("a", "user", "I live in Porto."),
        "c": node("b", "assistant", "search(Porto)", 1, recipient="web"),
    },
}
CLAUDE = {
    "uuid": "c1",
    "name": "Moving",
    "chat_messages": [
        {"uuid": "1", "sender": "human", "text": "I live in Porto.", "created_at": "2024-03-01T12:00:00Z"},
        {
            "uuid": "2",
            "sender": "assistant",
            "text": "Hmm. Porto is lovely. I live in Berlin.",
            "content": [
                {"type": "thinking", "thinking": "Hmm."},
                {"type": "text", "text": "Porto is lovely. I live in Berlin."},
            ],
            "created_at": "2024-03-01T12:02:00Z",
        },
    ],
}


def code_line(id, role, content, minute=0, **more):
    placed = {"uuid": id, "sessionId": "c1", "timestamp": f"2024-03-01T12:0{minute}:00.000Z"}
    return {"type": role, "message": {"role": role, "content": content}, **placed, **more}


CLAUDE_CODE = [
    {"type": "summary", "summary": "Moving", "leafUuid": "4"},
    code_line("1", "user", "<system-reminder>I live in Oslo.</system-reminder>I live in Porto."),
    code_line("2", "user", [{"type": "tool_result", "content": "I live in Oslo."}]),
    code_line("3", "user", "I live in Oslo.", isSidechain=True),
    code_line("4", "assistant", [{"type": "text", "text": "Porto is lovely. I live in Berlin."}], 2),
]


def item(role, text, minute=0):
    content = [{"type": "input_text" if role == "user" else "output_text", "text": text}]
    payload = {"type": "message", "role": role, "content": content}
    return {"timestamp": f"2024-03-01T12:0{minute}:00Z", "type": "response_item", "payload": payload}


CODEX = [
    {"type": "session_meta", "payload": {"id": "c1", "timestamp": "2024-03-01T11:59:00Z"}},
    item("user", "<environment_context>I live in Oslo.</environment_context>"),
    item("user", "I live in Porto."),
    {"type": "event_msg", "payload": {"type": "user_message", "message": "I live in Porto."}},
    item("assistant", "Porto is lovely. I live in Berlin.", 2),
]
FORMATS = {
    "chatgpt": ("a.json", [CHATGPT]),
    "claude": ("a.json", [CLAUDE]),
    "claude-code": ("a.jsonl", CLAUDE_CODE),
    "codex": ("a.jsonl", CODEX),
}


@pytest.mark.parametrize("format", FORMATS)
def test_a_conversation_keeps_its_order_and_times_and_only_the_user_teaches(memory, saved, format):
    path = saved(*FORMATS[format])

    result = memory.import_(path)

    assert (result.formats, result.sessions, result.memories, result.facts) == ([format], 1, 2, 1)
    assert all(each.routine for each in result.skipped)
    messages = memory.short_term.get_conversation(f"{format}:c1").messages
    assert [(each.role, each.content, each.at) for each in messages] == [
        ("user", "I live in Porto.", MARCH),
        ("assistant", "Porto is lovely. I live in Berlin.", MARCH.replace(minute=2)),
    ]
    assert memory.recall("Where do I live?").answers == ["Porto"]
    again = memory.import_(path)
    assert (again.memories, again.known) == (0, 2)


def test_a_session_has_its_title_until_a_name_in_it_is_forgotten(memory, saved, on_disk):
    memory.import_(saved("a.json", [CHATGPT | {"title": "Life in Porto"}]))
    assert [each.title for each in memory.short_term.list_sessions()] == ["Life in Porto"]

    memory.forget("Porto")

    assert not on_disk("Porto")


def test_an_old_conversation_does_not_override_what_is_newer(memory, tell, saved):
    tell("I moved to Graz.", ("I", "lives_in", "Graz"), at="2025-01-01")

    memory.import_(saved("a.json", [CHATGPT]))

    assert memory.recall("Where do I live?").answers == ["Graz"]
    assert memory.recall("Where do I live?", as_of="2024-06-01").answers == ["Porto"]


def test_a_forgotten_conversation_stays_forgotten(memory, saved, on_disk):
    path = saved("a.json", [CHATGPT])
    memory.import_(path)
    memory.forget(session="chatgpt:c1")

    assert memory.import_(path).forgotten == 2
    assert not on_disk("Porto")


def test_a_conversation_that_is_not_to_be_remembered_or_is_malformed_is_named(memory, saved):
    private = CHATGPT | {"id": "c2", "is_do_not_remember": True}

    result = memory.import_(saved("a.json", [private, {"title": "No mapping"}, CHATGPT]))

    assert result.memories == 2
    assert [each for each in result.skipped if not each.routine] == [
        Skipped("a.json, item 1", "The conversation is marked as not to be remembered."),
        Skipped("a.json, item 2", "It has no 'mapping'."),
    ]


def test_an_export_is_read_from_its_zip_without_its_pictures_and_account_files(memory, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "export.zip", "w") as archive:
        archive.writestr("conversations.json", json.dumps([CHATGPT]))
        archive.writestr("chat.html", "<html>I live in Oslo.</html>")
        archive.writestr("user.json", '{"id": "u", "email": "u@example.org"}')
        archive.writestr("file-1.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))

    result = memory.import_(path)

    assert (result.files, result.memories) == (1, 2)
    named = {each.where.removeprefix("export.zip/") for each in result.skipped}
    assert {"chat.html", "user.json", "file-1.png"} <= named


def test_what_precedes_the_damage_in_a_download_that_was_cut_short_comes_in(memory, saved):
    whole = json.dumps([CHATGPT, CHATGPT | {"id": "c2"}])

    cut = memory.import_(saved("a.json", whole[:-50]))
    mended = memory.import_(saved("a.json", whole))

    assert "cut short in item 2" in cut.skipped[-1].why
    assert (cut.memories, mended.memories, mended.known) == (2, 2, 2)


def test_a_bad_line_is_named_and_bookkeeping_is_counted(memory, saved):
    lines = [*map(json.dumps, CLAUDE_CODE[:1] * 30), "{oops", json.dumps(CLAUDE_CODE[1])]

    result = memory.import_(saved("a.jsonl", "\n".join(lines)))

    assert [each.where for each in result.skipped if not each.routine] == ["a.jsonl, line 31"]
    assert (result.memories, sum(each.count for each in result.skipped if each.routine)) == (1, 30)


def test_chatgpts_source_markers_are_dropped_and_other_brackets_stay(memory, tmp_path):
    text = "Porto\u200b【6†source】\u200b is wet 【4:0†rain.pdf】【7†L1-L9】."
    text += "\ue200cite\ue202turn0\ue201 【重要】"
    chat = {"id": "c1", "title": "Rain", "mapping": {"a": node(None, "assistant", text)}}
    (file := tmp_path / "conversations.json").write_text(json.dumps([chat]), "utf-8")

    memory.import_(file)

    assert memory.short_term.get_conversation("chatgpt:c1").messages[0].content == "Porto is wet. 【重要】"
