"""Tools mode: the model calls the memory, and two guards see that it does.

OPENAI_API_KEY=... python examples/agent_tools.py MODEL
"""

import sys

from openai import OpenAI

from hitherto import Memory
from hitherto.agents import AgentMemory, MemoryTools

client = OpenAI()


def turn(memory: AgentMemory, prompt: str) -> None:
    tools, messages = MemoryTools(memory, prompt), [{"role": "user", "content": prompt}]
    for _ in range(10):
        response = client.chat.completions.create(
            model=sys.argv[1],
            messages=messages,
            tools=tools.definitions,
            tool_choice=tools.enforce_query_memory(),
        )
        messages.append(reply := response.choices[0].message)
        if not reply.tool_calls:
            break
        for call in reply.tool_calls:
            result = tools.call(call.function.name, call.function.arguments)
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
    print(reply.content, tools.ensure_memory_stored(reply.content))


with Memory(":memory:", user="alex") as memory:
    turn(AgentMemory(memory, session="monday"), "I moved to Delhi.")
    turn(AgentMemory(memory, session="friday"), "Where do I live?")
