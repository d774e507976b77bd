"""Middleware mode for the OpenAI Agents SDK: run hooks, and a filter on the model's input.

Only a filter can change a request, and only hooks see the replies, so it takes both.
"""

import inspect
import weakref
from collections import deque
from dataclasses import replace
from typing import Any

from agents import Agent, ModelResponse, RunConfig, RunContextWrapper, RunHooks, TResponseInputItem
from agents.run_config import CallModelData, ModelInputData
from agents.tool import Tool, default_tool_error_function

from hitherto.agents.memory import AgentMemory
from hitherto.agents.transcript import Message, as_text
from hitherto.agents.turn import Turn
from hitherto.agents.wire_formats import Responses

_RESPONSES = Responses()
_RUNS_AT_ONCE = 64


class MemoryHooks(RunHooks[Any]):
    """`Runner.run(agent, prompt, hooks=hooks, run_config=hooks.run_config())`."""

    def __init__(self, memory: AgentMemory) -> None:
        self._memory = memory
        # The filter isn't told which run it serves. The hook that follows it is, and gets the same input.
        self._filtered: deque[tuple[list[TResponseInputItem], Turn]] = deque(maxlen=_RUNS_AT_ONCE)
        self._runs: dict[int, Turn] = {}

    def run_config(self, base: RunConfig | None = None) -> RunConfig:
        """`base` with the filter that adds the memories. A filter of its own runs first."""
        base = base or RunConfig()
        own_filter = base.call_model_input_filter

        async def with_memories(data: CallModelData[Any]) -> ModelInputData:
            turn = self._memory._turn(lambda: _RESPONSES.items(data.model_data.input))
            filtered = own_filter(data) if own_filter else data.model_data
            request = await filtered if inspect.isawaitable(filtered) else filtered
            context = await turn.async_context()
            self._filtered.append((request.input, turn))
            return replace(
                request, instructions="\n\n".join(filter(None, (request.instructions, context))) or None
            )

        return replace(base, call_model_input_filter=with_memories)

    async def on_llm_start(
        self,
        context: RunContextWrapper[Any],
        agent: Agent[Any],
        system_prompt: str | None,
        input_items: list[TResponseInputItem],
    ) -> None:
        alike = [each for each in self._filtered.copy() if each[0] == input_items]
        if filtered := alike[-1] if alike else None:
            self._filtered.remove(filtered)
        # Each hook gets a context of its own, but a run has one `usage`. A run that fails calls no hook.
        if (run := id(context.usage)) not in self._runs:
            self._runs[run] = (
                filtered[1] if filtered else self._memory._turn(lambda: _RESPONSES.items(input_items))
            )
            weakref.finalize(context.usage, self._runs.pop, run, None)

    async def on_llm_end(
        self, context: RunContextWrapper[Any], agent: Agent[Any], response: ModelResponse
    ) -> None:
        if turn := self._runs.get(id(context.usage)):
            with turn.excused():
                turn.answered(_RESPONSES.items(response.output))

    async def on_tool_end(
        self, context: RunContextWrapper[Any], agent: Agent[Any], tool: Tool, result: object
    ) -> None:
        if turn := self._runs.get(id(context.usage)):
            with turn.excused():
                # The SDK hands a tool's exception on as this text.
                failed = (text := as_text(result)) == default_tool_error_function(context, Exception())
                turn.note([Message("tool", text, (), getattr(context, "tool_call_id", None), failed)])

    async def on_agent_end(self, context: RunContextWrapper[Any], agent: Agent[Any], output: Any) -> None:
        if turn := self._runs.pop(id(context.usage), None):
            with turn.excused():
                turn.finish(as_text(output))
            await turn.async_settle()
