"""Middleware mode for LangChain's agents, which are LangGraph graphs."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langgraph.errors import GraphBubbleUp
from langgraph.prebuilt.tool_node import ToolCallRequest, ToolRuntime
from langgraph.runtime import Runtime

from hitherto.agents.memory import AgentMemory
from hitherto.agents.transcript import Call, Message
from hitherto.agents.turn import Turn

T = TypeVar("T")


class MemoryMiddleware(AgentMiddleware[AgentState[Any], Any]):
    """`create_agent(model, middleware=[MemoryMiddleware(memory)])`.

    For an agent that serves many users, `memory` is a function of each run's `context`.
    """

    def __init__(self, memory: AgentMemory | Callable[[Any], AgentMemory]) -> None:
        self._memory = memory

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        turn = self._turn(request.state, request.runtime)
        with _failures_noted(lambda: turn):
            response = handler(_with_context(request, turn.context()))
        _responded(turn, response)
        turn.settle()
        return response

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        turn = self._turn(request.state, request.runtime)
        with _failures_noted(lambda: turn):
            response = await handler(_with_context(request, await turn.async_context()))
        _responded(turn, response)
        await turn.async_settle()
        return response

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], T]) -> T:
        with _failures_noted(lambda: self._turn(request.state, request.runtime)):
            return handler(request)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[T]]
    ) -> T:
        with _failures_noted(lambda: self._turn(request.state, request.runtime)):
            return await handler(request)

    def after_agent(self, state: AgentState[Any], runtime: Runtime[Any]) -> None:
        if turn := self._ended_by_a_tool(state, runtime):
            turn.settle()

    async def aafter_agent(self, state: AgentState[Any], runtime: Runtime[Any]) -> None:
        if turn := self._ended_by_a_tool(state, runtime):
            await turn.async_settle()

    def _turn(self, state: AgentState[Any], runtime: Runtime[Any] | ToolRuntime[Any, Any]) -> Turn:
        memory = self._memory if isinstance(self._memory, AgentMemory) else self._memory(runtime.context)
        # From the state, since other middleware may have trimmed the request or added to it.
        return memory._turn(lambda: _messages(state["messages"]))

    def _ended_by_a_tool(self, state: AgentState[Any], runtime: Runtime[Any]) -> Turn | None:
        """A tool that returns directly, or that gives the structured output, has the last word."""
        if not state["messages"] or not isinstance(last := state["messages"][-1], ToolMessage):
            return None
        turn = self._turn(state, runtime)
        turn.finish(str(last.text))
        return turn


def _with_context(request: ModelRequest[Any], context: str) -> ModelRequest[Any]:
    if not context:
        return request
    own = request.system_message or SystemMessage("")
    content: Any
    if isinstance(own.content, str):
        content = f"{own.content}\n\n{context}" if own.content else context
    else:
        content = [*own.content, {"type": "text", "text": context}]
    return request.override(system_message=own.model_copy(update={"content": content}))


def _responded(turn: Turn, response: ModelResponse[Any]) -> None:
    with turn.excused():
        turn.answered(messages := _messages(response.result))
        if not any(message.calls for message in messages):
            turn.finish("\n".join(message.text for message in messages))


@contextmanager
def _failures_noted(turn: Callable[[], Turn]) -> Iterator[None]:
    try:
        yield
    except GraphBubbleUp:
        raise  # an interrupt, after which the turn goes on
    except Exception as error:
        turn().fail(error)
        raise


def _messages(messages: Sequence[BaseMessage]) -> list[Message]:
    converted = []
    for message in messages:
        text = str(message.text)
        if isinstance(message, HumanMessage):
            # A summary of earlier turns is the model's own text, though it is filed as the user's.
            written_by_a_model = message.additional_kwargs.get("lc_source") == "summarization"
            converted.append(Message("assistant" if written_by_a_model else "user", text))
        elif isinstance(message, AIMessage):
            calls = tuple(Call(call["id"] or "", call["name"], call["args"]) for call in message.tool_calls)
            converted.append(Message("assistant", text, calls))
        elif isinstance(message, ToolMessage):
            converted.append(Message("tool", text, (), message.tool_call_id, message.status == "error"))
    return converted
