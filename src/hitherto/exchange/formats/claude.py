"""Claude's export: `conversations.json`, and what it has noted about the user in `memories.json`."""

from collections.abc import Iterator
from functools import partial

from hitherto.exchange.chats import Chat, Json, blocks_text, each_object, guarded
from hitherto.exchange.format import Reader
from hitherto.exchange.records import Record
from hitherto.model.results.exchange import Skipped
from hitherto.model.results.sessions import DOCUMENT

_NOTES = "conversations_memory"


def _record(where: str, record: Json) -> Iterator[Record]:
    return _notes(where, record) if _NOTES in record else _conversation(where, record)


def _conversation(where: str, conversation: Json) -> Iterator[Record]:
    chat = Chat("claude", conversation["uuid"], conversation.get("name"))
    for number, message in enumerate(conversation["chat_messages"], 1):
        read = partial(_message, chat, number, conversation.get("created_at"))
        yield from guarded(read, f"{where}, message {number}", message)


def _message(chat: Chat, number: int, begun: object, where: str, message: Json) -> Iterator[Record]:
    role = "user" if message["sender"] == "human" else message["sender"]
    id, at = (chat.id, message.get("uuid") or number), message.get("created_at") or begun
    # `text` has the model's thinking in it too, so it serves only where there are no blocks.
    text = blocks_text(message.get("content")) or (message.get("text") if role == "user" else "")
    yield chat.message(where, id, role, text or ("" if message.get("content") else message["text"]), at)
    for place, attachment in enumerate(message.get("attachments") or (), 1):
        # It is someone else's writing, in which "I" is not the user, so it teaches nothing.
        if content := attachment.get("extracted_content"):
            yield chat.message(f"{where}, attachment {place}", (id, place), DOCUMENT, content, at)
        else:
            yield Skipped(f"{where}, attachment {place}", "An attachment with no text.", routine=True)


def _notes(where: str, record: Json) -> Iterator[Record]:
    chat = Chat("claude", "memories")
    for text in (record[_NOTES] or "", *(record.get("project_memories") or {}).values()):
        for paragraph in filter(str.strip, text.split("\n\n")):
            yield chat.message(where, paragraph, "assistant", paragraph, None)


READER = Reader(
    "claude",
    lambda file: any("chat_messages" in each or _NOTES in each for each in file.sample),
    partial(each_object, read=_record),
)
