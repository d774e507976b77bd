"""Middleware mode for Pydantic AI: a capability."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from pydantic_ai import AgentRunResult, DeferredToolRequests, RunContext
from pydantic_ai import messages as parts
from pydantic_ai.capabilities import AbstractCapability, WrapRunHandler
from pydantic_ai.models import ModelRequestContext

from hitherto.agents.memory import AgentMemory
from hitherto.agents.transcript import Call, Message, as_text, current_turn
from hitherto.agents.turn import Turn


@dataclass
class MemoryCapability(AbstractCapability[Any]):
    """`Agent(model, capabilities=[MemoryCapability(memory)])`, or the same argument to one run."""

    memory: AgentMemory
    _turn: Turn | None = field(default=None, init=False, repr=False)

    @classmethod
    def get_serialization_name(cls) -> None:
        """It holds a live object, so it can't be built from an agent's spec."""

    async def for_run(self, ctx: RunContext[Any]) -> Self:
        return replace(self)

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        self._turn = self._turn or self.memory._turn(lambda: _messages(ctx.messages))
        with self._turn.excused():
            self._turn.note(current_turn(_messages(ctx.messages))[1])
        if not (context := await self._turn.async_context()):
            return request_context
        parameters = request_context.model_request_parameters
        instructions = [*(parameters.instruction_parts or ()), parts.InstructionPart(context, dynamic=True)]
        parameters = replace(parameters, instruction_parts=instructions)
        return replace(request_context, model_request_parameters=parameters)

    async def after_model_request(
        self, ctx: RunContext[Any], *, request_context: ModelRequestContext, response: parts.ModelResponse
    ) -> parts.ModelResponse:
        if self._turn:
            with self._turn.excused():
                self._turn.answered(_messages([response]))
        return response

    async def wrap_run(self, ctx: RunContext[Any], *, handler: WrapRunHandler) -> AgentRunResult[Any]:
        try:
            result = await handler()
        except BaseException as error:
            if self._turn:
                self._turn.fail(error)
            raise
        if self._turn:
            # A run that waits for a tool's approval is taken up again by the next.
            if not isinstance(output := result.output, DeferredToolRequests):
                with self._turn.excused():
                    self._turn.finish(as_text(output))
            await self._turn.async_settle()
        return result


def _messages(history: Sequence[parts.ModelMessage]) -> list[Message]:
    return [message for each in history for message in _converted(each)]


def _converted(message: parts.ModelMessage) -> Iterator[Message]:
    if isinstance(message, parts.ModelResponse):
        calls = tuple(Call(call.tool_call_id, call.tool_name, call.args or {}) for call in message.tool_calls)
        yield Message("assistant", message.text or "", calls)
        return
    results = [result for part in message.parts if (result := _result(part))]
    yield from results
    for part in message.parts:
        # What a tool hands back beside its result is sent as a user's part too.
        if isinstance(part, parts.UserPromptPart) and not results:
            content = [part.content] if isinstance(part.content, str) else part.content
            yield Message("user", "\n".join(each for each in content if isinstance(each, str)))


def _result(part: parts.ModelRequestPart) -> Message | None:
    if isinstance(part, parts.ToolReturnPart):
        return Message("tool", part.model_response_str(), (), part.tool_call_id, part.outcome != "success")
    if isinstance(part, parts.RetryPromptPart):
        return Message("tool", part.model_response(), (), part.tool_call_id, failed=True)
    return None
