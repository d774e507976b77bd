"""Run a blocking call for a coroutine."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


async def to_thread(call: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    import asyncio  # Whoever awaits has loaded it. A command or a hook would pay for it on every run.

    return await asyncio.to_thread(call, *args, **kwargs)
