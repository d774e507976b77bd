import json
from pathlib import Path

import jsonschema
import pytest
from agents.strict_schema import ensure_strict_json_schema

from jottings import LOCK, QUOTED, REPAIR

pytestmark = pytest.mark.anyio

READS = {"recall", "context", "compare", "neighbors", "entities", "history", "stats", "cypher", "sparql"}
CHAIN = "Who does Dana's manager report to?"


def size(value) -> int:
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_tools_are_listed_briefly_with_schemas_and_hints(connect, mode):
    async with connect(mode=mode) as agent:
        tools = (await agent.client.list_tools()).tools

    assert {tool.name for tool in tools} == {*READS, "remember", "record_trace", "forget"}
    assert {tool.name for tool in tools if tool.annotations.read_only_hint} == READS
    assert {tool.name for tool in tools if tool.annotations.destructive_hint} == {"forget"}
    assert all(tool.output_schema["properties"] for tool in tools)
    assert size([tool.model_dump(by_alias=True, exclude_none=True) for tool in tools]) < 10_000


async def test_every_tool_and_argument_is_documented(agent):
    page = (Path(__file__).parents[3] / "docs" / "mcp.md").read_text(encoding="utf-8")
    rows = {line.split("`")[1]: line for line in page.splitlines() if line.startswith("| `")}

    for tool in (await agent.client.list_tools()).tools:
        names = [*tool.input_schema["properties"], *tool.output_schema["properties"]]
        assert [name for name in names if f"`{name}`" not in rows[tool.name]] == []


async def test_replies_are_the_librarys_results(agent, memory):
    told = await agent.call(
        "remember",
        facts=[{"subject": "Dana", "relation": "managed by", "object": "Evan"}, ["Evan", "lives_in", "Graz"]],
        at="2026-01-05",
    )

    assert [(fact["src"], fact["rel"], fact["dst"]) for fact in told["learned"]] == [
        ("Dana", "MANAGED_BY", "Evan"),
        ("Evan", "LIVES_IN", "Graz"),
    ]
    assert (told["entities_added"], told["relations_added"], told["stored_raw"]) == (3, 2, True)
    for tool, arguments in [
        ("recall", {"query": "Where does Evan live?", "as_of": "2026-02-01", "about": ["Evan"], "k": 1}),
        ("recall", {"query": "Evan", "method": "keyword", "since": "2026-02-01", "session": None}),
        ("compare", {"query": "Who manages Dana?"}),
        ("neighbors", {"entity": "Evan"}),
        ("neighbors", {"entity": "Nobody"}),
        ("entities", {"filter": "an"}),
        ("history", {"entity": "Evan"}),
        ("stats", {}),
        ("forget", {"subject": "Evan", "dry_run": True}),
    ]:
        assert await agent.call(tool, **arguments) == getattr(memory, tool)(**arguments).to_dict()
    assert await agent.call("context", query="Evan") == {"context": memory.context("Evan")}
    assert (await agent.call("forget", subject="Evan"))["edges_removed"] == 2
    assert memory.neighbors("Evan").entity is None


async def test_an_answer_that_was_read_comes_with_its_sentence_and_confidence(agent, memory):
    memory.remember_many([LOCK, REPAIR])

    found, compared = [await agent.call(tool, query=QUOTED) for tool in ("recall", "compare")]

    assert (found["answer"], found["method"], found["support"]) == ("4821", "text", [LOCK["text"]])
    assert 0 < found["confidence"] <= 1
    assert compared["text"] == {name: found[name] for name in ("answer", "support", "path", "confidence")}
    [tool] = [each for each in (await agent.client.list_tools()).tools if each.name == "compare"]
    assert tool.output_schema["properties"]["text"]["properties"].keys() == compared["text"].keys()


async def test_plain_english_goes_in_and_a_proven_answer_comes_out(agent):
    missed = await agent.call("recall", query=CHAIN)
    await agent.call("remember", text="Dana is managed by Evan. Evan is managed by Farah.")
    found = await agent.call("recall", query=CHAIN)

    assert (missed["answer"], missed["method"]) == (None, "none")
    assert (found["answer"], found["method"]) == ("Farah", "graph")
    assert found["path"] == ["Dana --MANAGED_BY--> Evan", "Evan --MANAGED_BY--> Farah"]


async def test_a_mistake_reaches_the_model_as_one_line_and_changes_nothing(agent, memory):
    memory.remember(facts=[("Orla", "works_at", "Fenn")])
    before = memory.stats()

    assert "empty" in await agent.failure("remember", text="")
    assert "ISO date" in await agent.failure("remember", text="Hi.", at="yesterday")
    assert "facts[0]" in await agent.failure("remember", facts=[{"subject": "Orla"}])
    assert "auto, graph" in await agent.failure("recall", query="Who?", method="magic")
    assert "`k`" in await agent.failure("recall", query="Who?", k="many")
    assert "`query`" in await agent.failure("recall")
    assert "dry_run" in await agent.failure("forget", subject="Orla", dryrun=True)
    assert "unknown" in await agent.failure("forget", everything=True)
    assert "unknown" in await agent.failure("stats", user="someone else")
    assert memory.stats() == before


async def test_nulls_and_a_list_sent_as_a_string_of_json_are_understood(agent):
    facts = '[{"subject": "Orla", "relation": "age", "object": 41}]'

    told = await agent.call("remember", text=None, role=None, facts=facts)

    assert told["learned"][0]["dst"] == "41"


async def test_a_model_in_openais_strict_mode_can_leave_arguments_out_and_send_objects(agent, memory):
    strict = {
        tool.name: ensure_strict_json_schema(tool.input_schema)
        for tool in (await agent.client.list_tools()).tools
    }

    def filled(schema, given):
        """Every property, as that mode demands."""
        if isinstance(given, list):
            return [filled(schema["items"], each) for each in given]
        if not isinstance(given, dict):
            return given
        return {
            name: filled(
                each, given.get(name, each.get("default", False if each.get("type") == "boolean" else None))
            )
            for name, each in schema["properties"].items()
        }

    async def call(tool, **given):
        jsonschema.validate(arguments := filled(strict[tool], given), strict[tool])
        return await agent.call(tool, **arguments)

    fact = {"subject": "Orla", "relation": "lives_in", "object": "Graz"}
    await call("remember", text="", facts=[fact], session="s", metadata='{"from": "chat"}')
    await call(
        "record_trace", task="List", steps=[{"tool_calls": [{"tool_name": "ls", "arguments": '{"all": 1}'}]}]
    )

    assert memory.short_term.get_conversation("s").messages[0].metadata == {"from": "chat"}
    [step] = memory.reasoning.get_trace_with_steps(memory.reasoning.list_traces()[0].id).steps
    assert step.tool_calls[0].arguments == {"all": 1}
    assert (await call("cypher", query="RETURN $n", params='{"n": 7}'))["rows"] == [[7]]
    assert (await call("recall", query="Orla", method="keyword"))["memories"]
    assert (await call("forget", subject="Orla"))["removed_entity"] == "Orla"


async def test_the_last_line_of_a_megabyte_is_found_and_replies_stay_short(agent):
    # The encoder takes a word this long as one piece, which keeps the test quick.
    log = "".join(f"{line:06} {'x' * 492}\n" for line in range(2_000))
    told = await agent.call("remember", text=f"{log}The spare key is under the fern.")
    found = await agent.call("recall", query="spare key")
    others = [
        await agent.call("recall", query="000017", k=100_000),
        await agent.call("context", query="spare key", budget=1_000_000),
        await agent.call("compare", query="Where is the spare key?"),
        await agent.call("history"),
        await agent.call("forget", id=told["id"]),
    ]

    assert "under the fern" in found["memories"][0]["text"]
    assert max(map(size, [told, found, *others])) <= 16_000


async def test_a_long_list_is_cut_and_the_reply_says_by_how_much(agent, memory):
    facts = [(f"Permit {number}", "owned_by", "Harbour Office") for number in range(400)]
    told = await agent.call("remember", facts=facts, at="2026-01-05")
    memory.remember(facts=[("Orla", "works_at", "Fenn")])
    listed, history = await agent.call("entities"), await agent.call("history")

    assert len(told["learned"]) + told["omitted"]["learned"] == 400
    assert len(listed["entities"]) + listed["omitted"]["entities"] == listed["count"] == 403
    assert history["events"][-1]["fact"]["src"] == "Orla"
    assert all(8_000 < size(reply) <= 16_000 for reply in (told, listed, history))


@pytest.mark.parametrize("role", ["assistant", "user"])
async def test_context_that_is_echoed_back_teaches_nothing(agent, memory, role):
    memory.remember("Orla lives in Porto.", facts=[("Orla", "lives_in", "Porto")], at="2026-01-05")
    memory.remember("Orla moved to Graz.", facts=[("Orla", "lives_in", "Graz")], at="2026-03-01")
    before = memory.history(), memory.entities()

    for _ in range(20):
        block = (await agent.call("context", query="Where does Orla live?"))["context"]
        assert "Graz" in block
        await agent.call("remember", text=block, role=role)

    assert (memory.history(), memory.entities()) == before


async def test_a_trace_that_one_tool_records_is_found_by_recall(agent, memory):
    call = {"tool_name": "shell", "arguments": {"command": "certbot renew"}, "result": "renewed"}
    steps = [{"thought": "The certificate has expired.", "tool_calls": [call]}]

    recorded = await agent.call("record_trace", task="Fix the TLS error", steps=steps, success=True)

    [found] = (await agent.call("recall", query="expired certificate", kind="trace"))["memories"]
    assert (found["id"], found["kind"]) == (recorded["id"], "trace")
    assert memory.reasoning.get_tool_stats("shell")[0].total_calls == 1
    assert "steps[0]" in await agent.failure("record_trace", task="Another", steps=[{"thougt": "?"}])
