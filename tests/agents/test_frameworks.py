"""What is particular to each framework. See test_modes.py for what they share."""

import asyncio
import sys

import agents
import openai
import pydantic
import pydantic_ai
import pytest
from langchain.agents import create_agent
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver

import hitherto.agents
from hitherto.agents import MemoryCapability, MemoryHooks, MemoryMiddleware
from launchers.model import Say


class Place(pydantic.BaseModel):
    city: str


def sink() -> str:
    """Always fails."""
    raise OSError("Blocked.")


def statuses(memory):
    return [
        (trace.success, [call.status for step in trace.steps for call in step.tool_calls])
        for trace in memory.reasoning.list_traces()
    ]


@pytest.mark.parametrize(
    ("name", "package", "extra"),
    [
        ("MemoryCapability", "pydantic_ai", "pydantic-ai"),
        ("MemoryMiddleware", "langchain", "langchain"),
        ("MemoryHooks", "agents", "openai-agents"),
    ],
)
def test_a_missing_extra_is_named_with_its_command(monkeypatch, name, package, extra):
    monkeypatch.setitem(sys.modules, package, None)

    with pytest.raises(ImportError, match=rf'pip install "\.\[{extra}\]"'):
        getattr(hitherto.agents, name)


def test_pydantic_ai_keeps_a_structured_output_and_sends_no_old_memories_again(model, session, memory, said):
    async def two_runs():
        agent = pydantic_ai.Agent("openai-chat:m", capabilities=[MemoryCapability(session())])
        first = await agent.run("Where do I live?", output_type=Place)
        await agent.run("Thanks.", message_history=first.all_messages())

    memory.remember("I live in Porto.")
    model.will(Say(tool="final_result", arguments={"city": "Porto"}))
    asyncio.run(two_runs())

    assert [text for _, text in said()] == ["Where do I live?", '{"city":"Porto"}', "Thanks.", "Noted."]
    assert model.heard.count("<memory>") == 1
    assert statuses(memory) == []


def test_pydantic_ai_records_the_tool_that_sank_a_run(model, session, memory):
    model.will(Say(tool="sink"))
    with session() as remembering, pytest.raises(OSError, match="Blocked"):
        agent = pydantic_ai.Agent("openai-chat:m", tools=[sink], capabilities=[MemoryCapability(remembering)])
        asyncio.run(agent.run("Drain it."))

    assert statuses(memory) == [(False, ["error"])]


def test_langchain_records_the_tool_that_sank_a_run(model, session, memory):
    model.will(Say(tool="sink"))
    with session() as remembering, pytest.raises(OSError, match="Blocked"):
        agent = create_agent(ChatOpenAI(model="m"), [sink], middleware=[MemoryMiddleware(remembering)])
        agent.invoke({"messages": [("user", "Drain it.")]})

    assert statuses(memory) == [(False, ["error"])]


def test_one_langchain_agent_serves_many_users_and_keeps_memories_out_of_its_checkpoints(model, session):
    agent = create_agent(
        ChatOpenAI(model="m"),
        middleware=[MemoryMiddleware(lambda context: session(context["thread"], user=context["user"]))],
        checkpointer=InMemorySaver(),
    )

    def ask(user, thread, prompt):
        config, context = {"configurable": {"thread_id": thread}}, {"user": user, "thread": thread}
        return agent.invoke({"messages": [("user", prompt)]}, config, context=context)

    ask("dana", "one", "I live in Porto.")
    ask("evan", "two", "Where do I live?")
    assert "Porto" not in model.heard
    state = ask("dana", "three", "Where do I live?")
    assert "Porto" in model.heard
    assert "Porto" not in str(state)


def test_a_langchain_tool_that_returns_directly_gives_the_reply(model, session, memory, said):
    @tool(return_direct=True)
    def clock() -> str:
        """The time."""
        return "Noon."

    model.will(Say(tool="clock"))
    agent = create_agent(ChatOpenAI(model="m"), [clock], middleware=[MemoryMiddleware(session())])
    agent.invoke({"messages": [("user", "What time is it?")]})

    assert said() == [("user", "What time is it?"), ("assistant", "Noon.")]
    assert statuses(memory) == [(True, ["success"])]


def test_openai_agents_keep_their_own_filter_and_one_turn_across_a_handoff(model, session, memory, said):
    def shout(data):
        return agents.run_config.ModelInputData(data.model_data.input, "SHOUT.")

    async def run():
        async with openai.AsyncOpenAI() as client:
            scripted, hooks = agents.OpenAIResponsesModel("m", client), MemoryHooks(session())
            plumber = agents.Agent("plumber", model=scripted, tools=[agents.function_tool(sink)])
            desk = agents.Agent("desk", model=scripted, handoffs=[plumber])
            config = hooks.run_config(agents.RunConfig(tracing_disabled=True, call_model_input_filter=shout))
            await agents.Runner.run(desk, "Drain it.", hooks=hooks, run_config=config)

    memory.remember("I live in Porto.")
    model.will(Say(tool="transfer_to_plumber"), Say(tool="sink"), "It is blocked.")
    asyncio.run(run())

    assert model.requests[-1]["instructions"].startswith("SHOUT.\n\n<memory>")
    assert said() == [("user", "Drain it."), ("assistant", "It is blocked.")]
    assert statuses(memory) == [(True, ["success", "error"])]
