"""The public facade. It checks arguments and hands the work down."""

from hitherto.memory.aio.facade import AsyncMemory
from hitherto.memory.facade import Memory

__all__ = ["AsyncMemory", "Memory"]
