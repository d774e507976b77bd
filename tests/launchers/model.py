"""A model's server on loopback that says what it is told to, in OpenAI's two APIs and in Anthropic's."""

import gzip
import json
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

_IDS = count()


@dataclass
class Say:
    text: str = ""
    tool: str | None = None
    arguments: dict = field(default_factory=dict)
    stall: bool = False
    """A stream stops after its first word, and stays open."""
    id: str = field(default_factory=lambda: f"call_{next(_IDS)}")

    @property
    def words(self) -> list[str]:
        return [" " * bool(place) + word for place, word in enumerate(self.text.split())]


@dataclass
class Reply:
    """A response just as it is given."""

    body: dict = field(default_factory=dict)
    status: int = 200
    headers: dict = field(default_factory=dict)


class Model(ThreadingHTTPServer):
    """A request takes the script's next step: a text, a `Say`, a `Reply`, a status, or a function for one."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script: deque[str | Say | Reply | int | Callable] = deque()
        self.otherwise: str | Callable = "Noted."
        self.requests: list[dict] = []
        self.headers: list[dict] = []
        self.over = threading.Event()

    def will(self, *steps) -> None:
        self.script.extend(steps)

    @property
    def heard(self) -> str:
        return json.dumps(self.requests[-1], ensure_ascii=False)


@contextmanager
def scripted_model() -> Iterator[Model]:
    with Model() as model:
        threading.Thread(target=model.serve_forever, args=(0.01,)).start()
        try:
            yield model
        finally:
            model.over.set()
            model.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: Model

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.headers.append({name.lower(): value for name, value in self.headers.items()})
        step = self.server.script.popleft() if self.server.script else self.server.otherwise
        step = step(request) if callable(step) else step
        if isinstance(step, int):
            return self._send(step, {"type": "error", "error": {"type": "api_error", "message": "Scripted."}})
        if isinstance(step, Reply):
            return self._send(step.status, step.body, step.headers)
        say = Say(step) if isinstance(step, str) else step
        apis = {"completions": _chat, "responses": _responses, "messages": _anthropic}
        whole, events = apis.get(self.path.partition("?")[0].rpartition("/")[2], lambda _: ({}, []))(say)
        return self._stream(events, say) if request.get("stream") else self._send(200, whole)

    def _send(self, status: int, reply: dict, more: dict | None = None) -> None:
        body = gzip.compress(json.dumps(reply).encode())
        self.send_response(status)
        headers = {"Content-Type": "application/json", "Content-Encoding": "gzip", "Retry-After-Ms": 1}
        for name, value in (headers | (more or {}) | {"Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def _stream(self, events: list, say: Say) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        with suppress(ConnectionError):
            for event in events:
                name = f"event: {event['type']}\n" if "type" in event else ""
                data = event if isinstance(event, str) else json.dumps(event, ensure_ascii=False)
                self.wfile.write(f"{name}data: {data}\n\n".encode())
                if say.stall and f'"{say.words[0]}"' in data:
                    self.server.over.wait()
                    return

    def log_message(self, *arguments) -> None:
        pass


def _chat(say: Say) -> tuple[dict, list]:
    function = {"name": say.tool, "arguments": json.dumps(say.arguments)}
    calls = {"tool_calls": [{"index": 0, "id": say.id, "type": "function", "function": function}]}
    calls, reason = (calls, "tool_calls") if say.tool else ({}, "stop")

    def completion(kind: str, reason: str | None = None, **part) -> dict:
        choice = {"index": 0, "finish_reason": reason, **part}
        return {"id": say.id, "object": kind, "created": 1, "model": "scripted", "choices": [choice]}

    deltas = [{"role": "assistant"}, *({"content": word} for word in say.words), calls]
    events = [completion("chat.completion.chunk", delta=delta) for delta in deltas]
    message = {"role": "assistant", "content": say.text or None, **calls}
    last = completion("chat.completion.chunk", reason, delta={})
    return completion("chat.completion", reason, message=message), [*events, last, "[DONE]"]


def _responses(say: Say) -> tuple[dict, list]:
    part = {"type": "output_text", "text": say.text, "annotations": []}
    item = {"type": "message", "role": "assistant", "content": [part]}
    if say.tool:
        item = {"type": "function_call", "call_id": say.id, "name": say.tool}
        item["arguments"] = json.dumps(say.arguments)
    item |= {"id": f"item_{say.id}", "status": "completed"}
    whole = {"id": f"resp_{say.id}", "object": "response", "created_at": 1, "model": "scripted", "tools": []}
    whole |= {"status": "completed", "output": [item], "parallel_tool_calls": True, "tool_choice": "auto"}
    place = {"item_id": item["id"], "output_index": 0, "content_index": 0}
    words = [
        {"type": "response.output_text.delta", **place, "delta": word, "logprobs": []} for word in say.words
    ]
    opened = {"type": "response.content_part.added", **place, "part": part | {"text": ""}}
    events = [
        {"type": "response.created", "response": whole | {"status": "in_progress", "output": []}},
        {"type": "response.output_item.added", "output_index": 0, "item": item | {"content": []}},
        *([] if say.tool else [opened, *words]),
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": whole},
    ]
    return whole, [event | {"sequence_number": number} for number, event in enumerate(events)]


def _anthropic(say: Say) -> tuple[dict, list]:
    block, opened = {"type": "text", "text": say.text}, {"text": ""}
    deltas = [{"type": "text_delta", "text": word} for word in say.words]
    if say.tool:
        block, opened = (
            {"type": "tool_use", "id": say.id, "name": say.tool, "input": say.arguments},
            {"input": {}},
        )
        deltas = [{"type": "input_json_delta", "partial_json": json.dumps(say.arguments)}]
    stop = {"stop_reason": "tool_use" if say.tool else "end_turn", "stop_sequence": None}
    usage = {"input_tokens": 1, "output_tokens": 1}
    whole = {"id": say.id, "type": "message", "role": "assistant", "model": "scripted", "usage": usage}
    return whole | stop | {"content": [block]}, [
        {"type": "message_start", "message": whole | {"content": []}},
        {"type": "content_block_start", "index": 0, "content_block": block | opened},
        *({"type": "content_block_delta", "index": 0, "delta": delta} for delta in deltas),
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": usage},
        {"type": "message_stop"},
    ]
