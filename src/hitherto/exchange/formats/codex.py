"""Codex's rollouts: a line about the session, then its items, which early versions wrote bare."""

import re
from collections import Counter
from collections.abc import Iterator

from hitherto.exchange.chats import BOOKKEEPING, NOT_SPEECH, Chat, Json, blocks_text, each_object
from hitherto.exchange.files import File
from hitherto.exchange.format import Reader
from hitherto.exchange.records import Record, key
from hitherto.model.results.exchange import Skipped

# Codex sends its own context as the user: a project's instructions, or a block that is one whole element.
_INJECTED = re.compile(
    r"\s*(# AGENTS\.md instructions|<(\w+_\w+|skill|permissions instructions)[^>]*>.*</\2>\s*\Z)", re.DOTALL
)


class _Rollout:
    def __init__(self, file: File) -> None:
        self._chat: Chat | None = None
        self._unnamed = Chat("codex", key(file.sample[0])[-12:])
        self._begun: object = None
        self._said: Counter[str] = Counter()

    def line(self, where: str, line: Json) -> Iterator[Record]:
        kind, item = line.get("type"), line.get("payload", line)
        if kind == "session_meta" or _is_bare_header(line):
            # A fork goes on to repeat the first line of the session that it came from.
            self._chat = self._chat or Chat("codex", item["id"])
            self._begun = item.get("timestamp")
        elif kind not in ("response_item", "message"):
            yield Skipped(where, BOOKKEEPING, routine=True)  # Events only repeat the items.
        elif item["type"] != "message":
            yield Skipped(where, NOT_SPEECH, routine=True)
        else:
            yield self._message(where, item, line.get("timestamp") or self._begun)

    def _message(self, where: str, item: Json, at: object) -> Record:
        role, chat = item["role"], self._chat or self._unnamed
        text = blocks_text(item["content"], lambda text: role != "user" or not _INJECTED.match(text))
        if role not in ("user", "assistant") or not text:
            return Skipped(where, BOOKKEEPING, routine=True)
        # Messages have no ids, and "yes" may be said twice.
        self._said[said := key(role, text)] += 1
        return chat.message(where, (chat.id, said, self._said[said]), role, text, at)


def _is_bare_header(line: Json) -> bool:
    return {"id", "timestamp", "instructions"} <= line.keys() and "type" not in line


def _is_line(line: Json) -> bool:
    return _is_bare_header(line) or (
        "payload" in line and line.get("type") in ("session_meta", "response_item")
    )


READER = Reader(
    "codex", lambda file: any(map(_is_line, file.sample)), lambda file: each_object(file, _Rollout(file).line)
)
