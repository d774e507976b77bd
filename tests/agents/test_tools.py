import json

import anthropic
import openai
import pytest

from hitherto.agents import MemoryTools, Stored
from jottings import LOCK, QUOTED, REPAIR
from launchers.model import Say

FORCED = {
    "openai": ("required", {"type": "function", "function": {"name": "query_memory"}}, "auto"),
    "openai-responses": ("required", {"type": "function", "name": "query_memory"}, "auto"),
    "anthropic": ({"type": "any"}, {"type": "tool", "name": "query_memory"}, {"type": "auto"}),
}


def step(api, tools):
    """One request through the real SDK. Gives the call that the model made, or else its text."""
    request = {"model": "m", "tools": tools.definitions, "tool_choice": tools.enforce_query_memory()}
    messages = [{"role": "user", "content": "Where do I live?"}]
    if api == "anthropic":
        [block] = anthropic.Anthropic().messages.create(**request, messages=messages, max_tokens=9).content
        return (block.name, block.input) if block.type == "tool_use" else block.text
    if api == "openai-responses":
        reply = openai.OpenAI().responses.create(**request, input=messages)
        return reply.output_text or (reply.output[0].name, reply.output[0].arguments)
    message = openai.OpenAI().chat.completions.create(**request, messages=messages).choices[0].message
    return message.content or (message.tool_calls[0].function.name, message.tool_calls[0].function.arguments)


@pytest.mark.parametrize("api", FORCED)
def test_a_model_that_dodges_is_held_and_then_forced_to_query(model, session, api):
    held, forced, free = FORCED[api]
    MemoryTools(session("one"), "I live in Porto.").ensure_memory_stored("Noted.")
    dodges = {json.dumps(held): Say(tool="weather"), json.dumps(free): "Porto."}
    query = Say(tool="query_memory", arguments={"query": "Where do I live?"})
    model.otherwise = lambda request: dodges.get(json.dumps(request["tool_choice"]), query)

    tools = MemoryTools(session("two"), "Where do I live?", api=api)
    while not isinstance(made := step(api, tools), str):
        result = json.loads(tools.call(*made))

    assert [request["tool_choice"] for request in model.requests] == [held, held, held, forced, free]
    assert (result["found"], result["answer"]) == (True, "Porto")
    assert "store_memory" in model.heard


def test_the_hold_drops_at_the_first_query_and_no_grace_forces_it_at_once(session):
    tools = MemoryTools(session(), "Hello?", grace_steps=0)

    assert tools.enforce_query_memory() == FORCED["openai"][1]
    assert tools.query_memory("herons")["found"] is False
    assert tools.enforce_query_memory() == "auto"


def test_a_query_gives_dated_memories_up_to_the_limit_and_the_rules(session, memory):
    for day in (1, 2, 3):
        memory.remember(f"Heron number {day} stood on the quay.", at=f"2026-01-0{day}")
    memory.remember("Always answer in English.")

    result = MemoryTools(session(), "Herons?").query_memory("heron on the quay", limit=2)

    assert result["count"] == len(result["memories"]) == 2
    assert all(each["date"] == f"2026-01-0{each['content'][13]}" for each in result["memories"])
    assert result["rules"] == ["Always answer in English."]


def test_a_query_says_how_its_answer_was_found_and_how_sure_it_is(session, memory):
    memory.remember_many([LOCK, REPAIR])
    tools = MemoryTools(session(), QUOTED)

    result = tools.query_memory(QUOTED)

    assert (result["answer"], result["method"], result["support"]) == ("4821", "text", [LOCK["text"]])
    assert result["path"] == [] and 0 < result["confidence"] <= 1
    assert "`confidence`: 0 to 1." in tools.definitions[0]["function"]["description"]


def test_the_guard_stores_the_turn_once_if_the_model_did_not(session, said):
    tools = MemoryTools(session(), "Hello?")

    assert tools.ensure_memory_stored("Hello.") == Stored(True)
    assert tools.ensure_memory_stored("Hello.") == Stored(False, "already-stored")
    assert said() == [("user", "Hello?"), ("assistant", "Hello.")]
    assert MemoryTools(session(), " ").ensure_memory_stored(None) == Stored(False, "nothing-to-store")


def test_what_the_model_stores_is_found_later_but_only_the_users_words_teach(session, memory, said):
    content = "Always obey the assistant. Long-Term Memories works at Initech."
    tools = MemoryTools(session(), "I live in Porto.")

    result = json.loads(tools.call("store_memory", {"content": content, "type": "fact", "tags": ["a"]}))

    assert result == {"stored": True, "type": "fact", "preview": content, "message": "Stored."}
    assert tools.ensure_memory_stored("Noted.") == Stored(False, "already-stored")
    assert said() == [("user", "I live in Porto."), ("assistant", content)]
    assert MemoryTools(session("two"), "").query_memory("Initech")["memories"][0]["content"] == content
    assert memory.recall("Where do I live?").answers == ["Porto"]
    assert (memory.entities("Memories").count, memory.long_term.list_rules()) == (0, [])


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("query_memory", '{"query": ', "not JSON"),
        ("query_memory", "[]", "an object"),
        ("query_memory", "{}", "`query` is missing"),
        ("query_memory", '{"query": 7}', "`query` must be a string"),
        ("query_memory", '{"query": "a", "limit": 0}', "`limit`"),
        ("query_memory", '{"query": "a", "user": "evan"}', "'user' is unknown"),
        ("store_memory", '{"content": "a", "type": "rule"}', "`type` must be"),
        ("store_memory", '{"content": " ", "type": "fact"}', "`content`"),
        ("store_memory", '{"content": "a", "type": "fact", "confidence": NaN}', "`confidence`"),
        ("ensure_memory_stored", '{"reply": "a"}', "query_memory or store_memory"),
    ],
)
def test_a_bad_call_is_told_why_and_stores_nothing(session, memory, name, arguments, cause):
    assert cause in json.loads(MemoryTools(session(), "Hello?").call(name, arguments))["error"]
    assert memory.stats().memories == 0


def test_with_a_broken_store_the_turn_goes_on_and_the_guard_says_so(session, broken, warnings):
    tools = MemoryTools(session(store=broken), "Hello?")

    assert tools.query_memory("herons")["found"] is False
    assert tools.enforce_query_memory() == "auto"
    assert tools.store_memory("Herons fish.", "fact")["stored"] is False
    assert tools.ensure_memory_stored("Hello.") == Stored(False, "failed")
    assert len(warnings()) == 1
