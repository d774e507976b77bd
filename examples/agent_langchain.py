"""Middleware mode in LangChain.

OPENAI_API_KEY=... python examples/agent_langchain.py MODEL
"""

import sys

from langchain.agents import create_agent

from hitherto import Memory
from hitherto.agents import AgentMemory, MemoryMiddleware

with Memory(":memory:", user="alex") as memory:
    remembering = MemoryMiddleware(lambda context: AgentMemory(memory, session=context["session"]))
    agent = create_agent(f"openai:{sys.argv[1]}", middleware=[remembering])

    for session, prompt in (("monday", "I moved to Delhi."), ("friday", "Where do I live?")):
        state = agent.invoke({"messages": [("user", prompt)]}, context={"session": session})
        print(state["messages"][-1].text)
