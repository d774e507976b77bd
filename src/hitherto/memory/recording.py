"""Record a trace as it happens. Each step is written at once, so a crash leaves what had been done."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from time import perf_counter
from typing import TYPE_CHECKING, Any, Self

from hitherto.memory.aio.threads import to_thread
from hitherto.memory.arguments import checks
from hitherto.model.errors import InputError
from hitherto.model.results.core import Result, Statement
from hitherto.model.results.reasoning import Step

if TYPE_CHECKING:
    from hitherto.memory.reasoning import Reasoning

_LONGEST_SHOWN = 10_000


class _Block:
    """A `with` block that writes as it ends. Under `async with`, it writes on a worker thread."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            self._end(error)
        except Exception as failure:
            if error is None:
                raise
            error.add_note(
                f"The trace could not record this: {failure}"
            )  # The caller's own error comes first.

    def _end(self, error: BaseException | None) -> None:
        raise NotImplementedError

    async def __aenter__(self) -> Self:
        return await to_thread(self.__enter__)

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        await to_thread(self.__exit__, kind, error, traceback)


class Recording(_Block):
    """Set `outcome` before the block ends, and `success` if it failed without an exception."""

    def __init__(
        self, reasoning: Reasoning, session_id: str | None, task: str, metadata: Mapping[str, Any] | None
    ) -> None:
        self._reasoning, self._session_id, self._task, self._metadata = reasoning, session_id, task, metadata
        self._last_step: str | None = None
        self.id = ""
        self.outcome: str | None = None
        self.success: bool | None = True

    def __enter__(self) -> Self:
        self.id = self._reasoning.start_trace(self._session_id, self._task, metadata=self._metadata).id
        return self

    def _step(self, thought: str | None, **rest: Any) -> Step:
        if not self.id:
            raise InputError("A trace begins when its `with` block does.")
        step = self._reasoning.add_step(self.id, thought=thought, **rest)
        self._last_step = step.id
        return step

    def tool(self, tool_name: str, arguments: Mapping[str, Any] | None = None) -> ToolUse:
        """Time a tool call in a `with` block, as part of the last step. Set its `result` there."""
        return ToolUse(self, checks.name(tool_name, "tool_name"), arguments)

    def _record(self, tool_name: str, arguments: object, **rest: Any) -> None:
        step_id = self._last_step or self._step(None, action=tool_name).id
        shown = _storable(arguments or {})
        named = shown if isinstance(shown, dict) else {"input": shown}
        self._reasoning.record_tool_call(step_id, tool_name, named, **rest)

    def _end(self, error: BaseException | None) -> None:
        outcome = "\n".join(filter(None, (_text(self.outcome or ""), _told(error) if error else None)))
        self._reasoning.complete_trace(
            self.id, outcome=outcome or None, success=False if error else self.success
        )


class SyncRecording(Recording):
    def step(
        self,
        thought: str | None = None,
        *,
        action: str | None = None,
        observation: str | None = None,
        facts: Iterable[str | Statement] = (),
        entities: str | Iterable[str] = (),
    ) -> Step:
        return self._step(thought, action=action, observation=observation, facts=facts, entities=entities)


class AsyncRecording(Recording):
    async def step(
        self,
        thought: str | None = None,
        *,
        action: str | None = None,
        observation: str | None = None,
        facts: Iterable[str | Statement] = (),
        entities: str | Iterable[str] = (),
    ) -> Step:
        return await to_thread(
            self._step, thought, action=action, observation=observation, facts=facts, entities=entities
        )


class ToolUse(_Block):
    def __init__(self, recording: Recording, tool_name: str, arguments: Mapping[str, Any] | None) -> None:
        self._recording, self._tool_name, self._arguments = recording, tool_name, arguments
        self._began = perf_counter()
        self.result: object = None

    def __enter__(self) -> Self:
        self._began = perf_counter()
        return self

    def _end(self, error: BaseException | None) -> None:
        self._recording._record(
            self._tool_name,
            self._arguments,
            duration_ms=round((perf_counter() - self._began) * 1000, 3),
            result=_storable(self.result),
            status=_status(error),
            error=error and _told(error),
        )


def _status(error: BaseException | None) -> str:
    match error:
        case None:
            return "success"
        case TimeoutError():
            return "timeout"
    return "error" if isinstance(error, Exception) else "cancelled"


def _told(error: BaseException) -> str:
    return _text(f"{type(error).__name__}: {error}".removesuffix(": "))


def _storable(value: object) -> object:
    """A tool may return anything, and must not fail for being recorded. What JSON lacks becomes text."""
    try:
        plain = json.loads(
            json.dumps(value, default=lambda each: each.to_dict() if isinstance(each, Result) else str(each))
        )
        checks.json_text(plain, "result")
    except (TypeError, ValueError, RecursionError):
        return _text(value if isinstance(value, str) else repr(value))
    return plain


def _text(value: object) -> str:
    text = str(value).encode(errors="backslashreplace").decode().replace("\0", "\\0")
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}… ({len(text):,} characters)"
