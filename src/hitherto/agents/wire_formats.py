"""The JSON of the three chat APIs: where each has its messages, its instructions, its tools and its reply."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from hitherto.agents.transcript import Call, Message

Json = Mapping[str, Any]


class Dialect(ABC):
    path: ClassVar[str]

    @abstractmethod
    def messages(self, request: Json) -> list[Message]: ...

    @abstractmethod
    def with_context(self, request: Json, context: str) -> Json:
        """After the caller's own instructions, so that a cache of those stays valid."""

    @abstractmethod
    def reply(self, response: Json) -> Message: ...

    @abstractmethod
    def streamed(self, events: Sequence[Json]) -> tuple[Message, bool]:
        """The reply so far, and whether it is whole. Of a call only the id: the next request has the rest."""

    @abstractmethod
    def tool(self, name: str, description: str, schema: Json) -> Json: ...

    @abstractmethod
    def tool_choice(self, choice: str) -> Any:
        """For "auto", "required" or a tool's name."""


class ChatCompletions(Dialect):
    path = "/chat/completions"

    def messages(self, request: Json) -> list[Message]:
        return [self._message(each) for each in map(_plain, request["messages"]) if not _instructs(each)]

    def with_context(self, request: Json, context: str) -> Json:
        first, *rest = messages = list(request["messages"])
        # Many local models' templates allow one system message, and only at the start.
        if _instructs(_plain(first)):
            return {
                **request,
                "messages": [{**first, "content": _extended(first["content"], context)}, *rest],
            }
        return {**request, "messages": [{"role": "system", "content": context}, *messages]}

    def reply(self, response: Json) -> Message:
        return self._message({**response["choices"][0]["message"], "role": "assistant"})

    def streamed(self, events: Sequence[Json]) -> tuple[Message, bool]:
        choices = [each for event in events for each in event.get("choices") or () if not each.get("index")]
        deltas = [choice.get("delta") or {} for choice in choices]
        ids = [call["id"] for delta in deltas for call in delta.get("tool_calls") or () if call.get("id")]
        said = "".join(text(delta.get("content")) for delta in deltas)
        return _reply(said, ids), any(choice.get("finish_reason") for choice in choices)

    def tool(self, name: str, description: str, schema: Json) -> Json:
        return {
            "type": "function",
            "function": {"name": name, "description": description, "parameters": schema},
        }

    def tool_choice(self, choice: str) -> Any:
        return (
            choice if choice in ("auto", "required") else {"type": "function", "function": {"name": choice}}
        )

    def _message(self, message: Json) -> Message:
        calls = tuple(
            _call(each.get("id", ""), each.get("function") or each["custom"])
            for each in map(_plain, message.get("tool_calls") or ())
        )
        return Message(message["role"], text(message.get("content")), calls, message.get("tool_call_id"))


class Responses(Dialect):
    path = "/responses"

    def messages(self, request: Json) -> list[Message]:
        items = request.get("input") or ()
        return [Message("user", items)] if isinstance(items, str) else self.items(items)

    def items(self, items: Iterable[object]) -> list[Message]:
        messages = []
        for item in map(_plain, items):
            kind = item.get("type") or "message"
            if kind == "message" and "role" in item and not _instructs(item):
                messages.append(Message(item["role"], text(item.get("content"))))
            elif kind.endswith("_call_output"):
                messages.append(Message("tool", text(item.get("output")), answers=item.get("call_id")))
            elif kind.endswith("_call") and item.get("call_id"):  # Those that the provider runs have none.
                messages.append(Message("assistant", calls=(_call(item["call_id"], {"name": kind, **item}),)))
        return messages

    def with_context(self, request: Json, context: str) -> Json:
        # Unlike an input item, instructions are not carried into the next response of a stored conversation.
        return {**request, "instructions": _extended(request.get("instructions"), context)}

    def reply(self, response: Json) -> Message:
        messages = self.items(response.get("output") or ())
        calls = tuple(call for message in messages for call in message.calls)
        return Message("assistant", "\n".join(filter(None, (each.text for each in messages))), calls)

    def streamed(self, events: Sequence[Json]) -> tuple[Message, bool]:
        for event in events:
            if event.get("type") in ("response.completed", "response.incomplete"):
                return self.reply(event["response"]), True
        deltas = (event["delta"] for event in events if event.get("type") == "response.output_text.delta")
        return _reply("".join(deltas), ()), False

    def tool(self, name: str, description: str, schema: Json) -> Json:
        # Strict is the default here, and would make every optional argument a required one.
        return {
            "type": "function",
            "name": name,
            "description": description,
            "parameters": schema,
            "strict": False,
        }

    def tool_choice(self, choice: str) -> Any:
        return choice if choice in ("auto", "required") else {"type": "function", "name": choice}


class AnthropicMessages(Dialect):
    path = "/v1/messages"

    def messages(self, request: Json) -> list[Message]:
        messages = []
        for message in map(_plain, request["messages"]):
            # Results come under the user's role, and text beside them is the application's as a rule.
            if results := _blocks(message, "tool_result"):
                messages += [
                    Message(
                        "tool", text(each.get("content")), (), each["tool_use_id"], bool(each.get("is_error"))
                    )
                    for each in results
                ]
            elif not _instructs(message):
                messages.append(self._message(message))
        return messages

    def with_context(self, request: Json, context: str) -> Json:
        return {**request, "system": _extended(request.get("system"), context)}

    def reply(self, response: Json) -> Message:
        return self._message(response)

    def streamed(self, events: Sequence[Json]) -> tuple[Message, bool]:
        deltas = [event.get("delta") or {} for event in events]
        started = [event.get("content_block") or {} for event in events]
        said = "".join(delta["text"] for delta in deltas if delta.get("type") == "text_delta")
        ids = [block["id"] for block in started if block.get("type") == "tool_use"]
        return _reply(said, ids), any(delta.get("stop_reason") for delta in deltas)

    def tool(self, name: str, description: str, schema: Json) -> Json:
        return {"name": name, "description": description, "input_schema": schema}

    def tool_choice(self, choice: str) -> Any:
        named = {"auto": {"type": "auto"}, "required": {"type": "any"}}
        return named.get(choice, {"type": "tool", "name": choice})

    def _message(self, message: Json) -> Message:
        calls = tuple(_call(each["id"], each) for each in _blocks(message, "tool_use"))
        return Message(message["role"], text(message["content"]), calls)


DIALECTS: Mapping[str, Dialect] = {
    "openai": ChatCompletions(),
    "openai-responses": Responses(),
    "anthropic": AnthropicMessages(),
}


def text(content: object) -> str:
    """The words of a message or a result, without its images, files and thinking."""
    if isinstance(content, list | tuple):
        parts = (part if isinstance(part, str) else _words(_plain(part)) for part in content)
        return "\n".join(filter(None, parts))
    return content if isinstance(content, str) else ""


def events(body: bytes) -> list[Json]:
    """The objects in a stream of server-sent events, which may have been cut anywhere."""
    found = []
    for line in body.splitlines():
        if line.startswith(b"data:"):
            try:
                found.append(json.loads(line[5:]))
            except ValueError:
                continue  # [DONE], or the line where it was cut
    return [event for event in found if isinstance(event, dict)]


def _words(part: Json) -> str:
    return str(part.get("text") or "") if part.get("type") in ("text", "input_text", "output_text") else ""


def _plain(value: Any) -> Json:
    """Callers hand the SDK's own response objects back to it, among their dicts."""
    return value if isinstance(value, Mapping) else dict(value)


def _instructs(message: Json) -> bool:
    return message.get("role") in ("system", "developer")


def _blocks(message: Json, kind: str) -> list[Json]:
    content = message["content"]
    return [] if isinstance(content, str) else [each for each in map(_plain, content) if each["type"] == kind]


def _call(id: str, call: Any) -> Call:
    call = _plain(call)
    return Call(id, call["name"], call.get("arguments") or call.get("input") or {})


def _reply(said: str, ids: Iterable[str]) -> Message:
    return Message("assistant", said, tuple(Call(id, "", {}) for id in ids))


def _extended(instructions: object, context: str) -> object:
    """The SDK's markers for an argument that was left out are false, like None."""
    if isinstance(instructions, list | tuple) and instructions:
        return [*instructions, {"type": "text", "text": context}]
    return f"{instructions}\n\n{context}" if instructions else context
