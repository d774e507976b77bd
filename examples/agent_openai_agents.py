"""Middleware mode in the OpenAI Agents SDK.

OPENAI_API_KEY=... python examples/agent_openai_agents.py MODEL
"""

import sys

from agents import Agent, RunConfig, Runner

from hitherto import Memory
from hitherto.agents import AgentMemory, MemoryHooks

agent = Agent("assistant", model=sys.argv[1])

with Memory(":memory:", user="alex") as memory:
    for session, prompt in (("monday", "I moved to Delhi."), ("friday", "Where do I live?")):
        hooks = MemoryHooks(AgentMemory(memory, session=session))
        config = hooks.run_config(RunConfig(tracing_disabled=True))
        print(Runner.run_sync(agent, prompt, hooks=hooks, run_config=config).final_output)
