"""Provider mode: wrap the client, and memory is invisible. An Anthropic client is wrapped in the same way.

OPENAI_API_KEY=... python examples/agent_provider.py MODEL
"""

import sys

from openai import OpenAI

from hitherto import Memory
from hitherto.agents import AgentMemory, wrap

with Memory(":memory:", user="alex") as memory:
    for session, prompt in (("monday", "I moved to Delhi."), ("friday", "Where do I live?")):
        client = wrap(OpenAI(), AgentMemory(memory, session=session))
        print(client.responses.create(model=sys.argv[1], input=prompt).output_text)
