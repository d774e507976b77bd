"""Claude Code's transcripts: a line for each message, tool call and piece of bookkeeping."""

import re
from collections.abc import Iterator
from functools import partial

from hitherto.exchange.chats import BOOKKEEPING, NOT_SPEECH, Chat, Json, blocks_text, each_object
from hitherto.exchange.format import Reader
from hitherto.exchange.records import Record
from hitherto.model.results.exchange import Skipped

# What the editor puts in the user's mouth: command output, reminders, and our own hook's context.
_INJECTED = re.compile(
    r"\s*(<(system-reminder|task-notification|user-prompt-submit-hook|(?:local-command|command|bash|ide)[-_][\w-]+)>"
    r".*?(</\2>|\Z)|\[Request interrupted by user[^]]*\])\s*",
    re.DOTALL,
)


def _line(where: str, line: Json) -> Iterator[Record]:
    role = line["type"]
    if role not in ("user", "assistant") or any(
        line.get(flag) for flag in ("isMeta", "isCompactSummary", "isApiErrorMessage")
    ):
        yield Skipped(where, BOOKKEEPING, routine=True)
    elif line.get("isSidechain"):
        yield Skipped(where, "A subagent's conversation, in which the user has no part.", routine=True)
    elif not (text := blocks_text(line["message"]["content"])):
        yield Skipped(where, NOT_SPEECH, routine=True)
    elif not (text := _INJECTED.sub("\n", text).strip() if role == "user" else text):
        yield Skipped(where, BOOKKEEPING, routine=True)
    else:
        # A resumed session repeats earlier lines under their own ids, so the session is no part of the key.
        chat, at = Chat("claude-code", line["sessionId"]), line.get("timestamp")
        yield chat.message(where, line.get("uuid") or (chat.id, at, role, text), role, text, at)


def _is_line(line: Json) -> bool:
    return "type" in line and any(field in line for field in ("sessionId", "leafUuid", "isSnapshotUpdate"))


READER = Reader("claude-code", lambda file: any(map(_is_line, file.sample)), partial(each_object, read=_line))
