"""Provider mode: a copy of an OpenAI or Anthropic client whose chat requests read and write the memory.

In both SDKs every resource sends through the client's public `post`, so that one seam serves `create`,
`parse`, `stream`, the raw responses and the betas. The caller gets the SDK's own objects, never a proxy.
"""

import inspect
import json
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from typing import Any, TypeVar, cast

from hitherto.agents.memory import AgentMemory
from hitherto.agents.transcript import Message
from hitherto.agents.turn import Turn
from hitherto.agents.wire_formats import DIALECTS, Dialect, Json, events
from hitherto.memory.arguments import checks

Client = TypeVar("Client")

_BY_PATH = {dialect.path: dialect for dialect in DIALECTS.values()}


def wrap(client: Client, memory: AgentMemory) -> Client:
    """A copy of an OpenAI or Anthropic client, sync or async, that remembers. The original is unchanged."""
    kind: Any = type(client)
    if not (hasattr(kind, "post") and hasattr(kind, "copy")):
        raise checks.wrong_type(client, "client", "an OpenAI or Anthropic client")
    if not isinstance(memory, AgentMemory):
        raise checks.wrong_type(memory, "memory", "an AgentMemory")

    # Through the class, so that a client that is wrapped again has the new memory in place of the old.
    copy = kind.copy(client)
    posting = _async_posting if inspect.iscoroutinefunction(kind.post) else _posting
    copy.post = posting(copy.post, memory)
    copy.copy = copy.with_options = lambda **options: wrap(kind.copy(copy, **options), memory)
    return cast("Client", copy)


def _posting(post: Callable[..., Any], memory: AgentMemory) -> Callable[..., Any]:
    def remembering(path: str, **request: Any) -> Any:
        if not (exchange := _Exchange.begun(memory, path, request.get("body"))):
            return post(path, **request)
        result = post(path, **request | {"body": exchange.body(exchange.turn.context())})
        if response := exchange.received(result):
            _listen(response, exchange)
        else:
            exchange.turn.settle()
        return result

    return remembering


def _async_posting(post: Callable[..., Any], memory: AgentMemory) -> Callable[..., Any]:
    async def remembering(path: str, **request: Any) -> Any:
        if not (exchange := _Exchange.begun(memory, path, request.get("body"))):
            return await post(path, **request)
        result = await post(path, **request | {"body": exchange.body(await exchange.turn.async_context())})
        if response := exchange.received(result):
            _async_listen(response, exchange)
        else:
            await exchange.turn.async_settle()
        return result

    return remembering


class _Exchange:
    """One request and its response. Whatever can't be understood of them is passed on untouched."""

    def __init__(self, turn: Turn, dialect: Dialect, request: Json) -> None:
        self.turn, self._dialect, self._request = turn, dialect, request
        self.chunks: list[bytes] = []
        self._ended = False

    @classmethod
    def begun(cls, memory: AgentMemory, path: str, request: Any) -> "_Exchange | None":
        if not (dialect := _BY_PATH.get(path.partition("?")[0])) or not isinstance(request, Mapping):
            return None
        # The SDKs take any iterable, and reading a generator would use it up.
        listed = {
            key: list(value) if isinstance(value, Iterator) else value for key, value in request.items()
        }
        return cls(memory._turn(lambda: dialect.messages(listed)), dialect, listed)

    def body(self, context: str) -> Json:
        with self.turn.excused():
            return self._dialect.with_context(self._request, context) if context else self._request
        return self._request

    def received(self, result: Any) -> Any:
        """Take the reply from what the SDK returned, or give the HTTP response that is yet to be read."""
        self.turn.answered()
        with self.turn.excused():
            response = getattr(result, "http_response", None) or getattr(result, "response", None)
            if response is None:
                self._replied(self._dialect.reply(result.to_dict(warnings=False)), whole=True)
            elif not response.is_stream_consumed:
                return response
            else:
                self.chunks.append(response.content)
                self.ended()
        return None

    def ended(self) -> bool:
        """The body has been read as far as it will be. False if that was known."""
        if self._ended:
            return False
        self._ended = True
        with self.turn.excused():
            body = b"".join(self.chunks)
            if self._request.get("stream"):
                reply, whole = self._dialect.streamed(events(body))
                self._replied(reply, whole=whole)
            elif body:
                self._replied(self._dialect.reply(json.loads(body)), whole=True)
        return True

    def _replied(self, reply: Message, *, whole: bool) -> None:
        if reply.calls and whole:
            self.turn.answered([reply])
        else:
            self.turn.finish(reply.text, interrupted=not whole)


def _listen(response: Any, exchange: _Exchange) -> None:
    """However a stream is read, its bytes come through `iter_bytes`; however it ends, `close` is called."""
    iter_bytes, close = response.iter_bytes, response.close
    reading = False

    def ended() -> None:
        if exchange.ended():
            exchange.turn.settle()

    def copied(*arguments: Any, **options: Any) -> Iterator[bytes]:
        nonlocal reading
        reading = True
        try:
            for chunk in iter_bytes(*arguments, **options):
                exchange.chunks.append(chunk)
                reading = False
                yield chunk
                reading = True
        finally:
            ended()

    def closed() -> None:
        close()
        # At the body's end the response closes itself, before it gives up what it has buffered.
        if not reading:
            ended()

    response.iter_bytes, response.close = copied, closed


def _async_listen(response: Any, exchange: _Exchange) -> None:
    iter_bytes, close = response.aiter_bytes, response.aclose
    reading = False

    async def copied(*arguments: Any, **options: Any) -> AsyncIterator[bytes]:
        nonlocal reading
        reading = True
        try:
            async for chunk in iter_bytes(*arguments, **options):
                exchange.chunks.append(chunk)
                reading = False
                yield chunk
                reading = True
        except BaseException:
            exchange.ended()  # A task that was cancelled doesn't wait for the write.
            raise
        if exchange.ended():
            await exchange.turn.async_settle()

    async def closed() -> None:
        first = not reading and exchange.ended()
        await close()
        if first:
            await exchange.turn.async_settle()

    response.aiter_bytes, response.aclose = copied, closed
