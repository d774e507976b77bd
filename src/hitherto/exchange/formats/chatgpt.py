"""ChatGPT's `conversations.json`: for each conversation a tree of messages, of which one branch is shown."""

import re
from collections.abc import Iterator
from functools import partial

from hitherto.exchange.chats import NOT_SPEECH, Chat, Json, each_object, guarded
from hitherto.exchange.format import Reader
from hitherto.exchange.records import Record
from hitherto.model.results.exchange import Skipped

_SPOKEN = ("text", "multimodal_text")
# A citation is drawn from a token between two private-use characters, or in older chats from 【6†source】.
_CITATION = re.compile(
    " ?(?:\ue200(?:file)?cite\ue202[^\ue201]*\ue201|\u200b?【\\d+(?::\\d+)?†[^【】\n]*】\u200b?)"
)


def _conversation(where: str, conversation: Json) -> Iterator[Record]:
    if conversation.get("is_do_not_remember"):
        yield Skipped(where, "The conversation is marked as not to be remembered.")
        return
    nodes, at = conversation["mapping"], conversation.get("create_time")
    id = conversation.get("conversation_id") or conversation.get("id") or f"{at}-{min(nodes, default='')}"
    chat = Chat("chatgpt", id, conversation.get("title"))
    shown = _branch(nodes, conversation.get("current_node"))
    for node in shown:
        if message := nodes[node].get("message"):
            at = message.get("create_time") or at
            yield from guarded(partial(_message, chat, node, at), f"{where}, message {node}", message)
    for node in nodes:
        if node not in shown and nodes[node].get("message"):
            yield Skipped(f"{where}, message {node}", "It was edited or regenerated.", routine=True)


def _branch(nodes: Json, last: str | None) -> dict[str, None]:
    """The ids from the root to the last message. `children` may be missing, so only parents are followed."""
    if last not in nodes:
        parents = {node.get("parent") for node in nodes.values()}
        leaves = [id for id in reversed(list(nodes)) if id not in parents]
        last = max(
            leaves, key=lambda id: (nodes[id].get("message") or {}).get("create_time") or 0, default=None
        )
    branch: dict[str, None] = {}
    while last is not None and last in nodes and last not in branch:
        branch[last] = None
        last = nodes[last].get("parent")
    return dict.fromkeys(reversed(branch))


def _message(chat: Chat, id: str, at: object, where: str, message: Json) -> Iterator[Record]:
    role, content = message["author"]["role"], message["content"]
    if role == "system" or (message.get("metadata") or {}).get("is_visually_hidden_from_conversation"):
        yield Skipped(where, "A message that ChatGPT hides.", routine=True)
    elif (
        role == "tool"
        or (message.get("recipient") or "all") != "all"
        or content.get("content_type", "text") not in _SPOKEN
    ):
        yield Skipped(where, NOT_SPEECH, routine=True)
    else:
        # A part that is no string is a picture, or speech with its transcript.
        parts = (part.get("text") if isinstance(part, dict) else part for part in content.get("parts") or ())
        text = "\n\n".join(filter(None, parts))
        yield chat.message(where, (chat.id, id), role, _CITATION.sub("", text), at)


READER = Reader(
    "chatgpt",
    lambda file: (
        any(isinstance(each.get("mapping"), dict) and "title" in each for each in file.sample)
        or any({"mapping", "current_node"} <= each.keys() for each in file.sample)
    ),
    partial(each_object, read=_conversation),
)
