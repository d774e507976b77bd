"""Memory that an agent can't skip, and that never breaks the agent.

The names exported here are public, and every module below is private. The three framework adapters are left
out of `__all__`, since each needs its extra.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hitherto.agents.frameworks.langchain import MemoryMiddleware as MemoryMiddleware
    from hitherto.agents.frameworks.openai_agents import MemoryHooks as MemoryHooks
    from hitherto.agents.frameworks.pydantic_ai import MemoryCapability as MemoryCapability
    from hitherto.agents.memory import AgentMemory
    from hitherto.agents.provider import wrap
    from hitherto.agents.tools import MemoryTools, Stored
else:
    _MODULES = {"AgentMemory": "memory", "wrap": "provider", "MemoryTools": "tools", "Stored": "tools"}
    # The extra, which also names the adapter's module, and the package that it installs.
    _ADAPTERS = {
        "MemoryCapability": ("pydantic-ai", "pydantic_ai"),
        "MemoryMiddleware": ("langchain", "langchain"),
        "MemoryHooks": ("openai-agents", "agents"),
    }

    def __getattr__(name):
        # A hook imports this package each time that it runs, and needs none of these.
        if name in _MODULES:
            return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        if name not in _ADAPTERS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        extra, package = _ADAPTERS[name]
        if not find_spec(package):
            raise ImportError(
                f"{name} needs hitherto's `{extra}` extra, which is not installed. "
                f'In hitherto\'s source folder, run: pip install ".[{extra}]"'
            )
        return getattr(import_module(f"{__name__}.frameworks.{extra.replace('-', '_')}"), name)


__all__ = ["AgentMemory", "MemoryTools", "Stored", "wrap"]
