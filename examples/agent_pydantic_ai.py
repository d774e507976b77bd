"""Middleware mode in Pydantic AI.

OPENAI_API_KEY=... python examples/agent_pydantic_ai.py MODEL
"""

import sys

from pydantic_ai import Agent

from hitherto import Memory
from hitherto.agents import AgentMemory, MemoryCapability

agent = Agent(f"openai:{sys.argv[1]}")

with Memory(":memory:", user="alex") as memory:
    for session, prompt in (("monday", "I moved to Delhi."), ("friday", "Where do I live?")):
        remembering = MemoryCapability(AgentMemory(memory, session=session))
        print(agent.run_sync(prompt, capabilities=[remembering]).output)
