import asyncio
import inspect

import pytest

from hitherto import AsyncMemory, InputError, Memory, NotFoundError


@pytest.fixture
def reasoning(memory):
    return memory.reasoning


@pytest.fixture
def past(reasoning):
    def record(task, success, day, *thoughts):
        steps = [{"thought": thought} for thought in thoughts]
        outcome = "Done" if success else "Gave up"
        return reasoning.record_trace("s", task, steps=steps, outcome=outcome, success=success, at=day).id

    return (
        record("Renew the TLS certificate", True, "2026-01-01", "Run certbot.", "Check certbot's log."),
        record("Replace the expired certificate", False, "2026-02-01", "Copy the old key."),
        record("Order lunch for the team", True, "2026-03-01", "Ask about allergies."),
    )


def ids(found):
    return [each.id for each in found]


def test_a_block_records_steps_tool_calls_and_the_outcome(reasoning):
    with reasoning.trace("s", "Check the weather") as trace:
        trace.step("I need a forecast.", action="ask the service")
        with trace.tool("forecast", {"city": "Graz"}) as call:
            call.result = {"rain": True}
        trace.step(observation="It will rain.")
        trace.outcome = "Take a coat."

    kept = reasoning.get_trace_with_steps(trace.id)
    [call] = kept.steps[0].tool_calls
    assert (kept.session_id, kept.outcome, kept.success) == ("s", "Take a coat.", True)
    assert [step.step_number for step in kept.steps] == [1, 2]
    assert (call.arguments, call.result, call.status) == ({"city": "Graz"}, {"rain": True}, "success")


@pytest.mark.parametrize(
    ("error", "status"),
    [(ValueError("no \0 route"), "error"), (TimeoutError(), "timeout"), (KeyboardInterrupt(), "cancelled")],
)
def test_a_failure_is_recorded_and_raised_on(reasoning, error, status):
    with pytest.raises(type(error)), reasoning.trace(None, "Fetch") as trace, trace.tool("get"):
        raise error

    kept = reasoning.get_trace_with_steps(trace.id)
    assert (kept.success, kept.steps[0].tool_calls[0].status) == (False, status)
    assert type(error).__name__ in kept.outcome


@pytest.mark.parametrize(
    "result", [object(), b"\xff", float("nan"), "x" * 2_000_000, {(1, 2): 3}, "\ud800"], ids=range(6)
)
def test_no_result_makes_a_recorded_tool_fail(reasoning, result):
    with reasoning.trace(None, "Fetch") as trace, trace.tool("get", {"when": {1, 2}}) as call:
        call.result = result

    assert isinstance(reasoning.get_trace_with_steps(trace.id).steps[0].tool_calls[0].result, str)


def test_a_whole_trace_is_written_once_or_not_at_all(reasoning):
    with pytest.raises(NotFoundError, match="No fact"):
        reasoning.record_trace("s", "Try", steps=[{"thought": "Fine."}, {"facts": ["nothing"]}])
    with pytest.raises(InputError, match=r"steps\[0\]: tool_calls\[0\]: `status`"):
        reasoning.record_trace("s", "Try", steps=[{"tool_calls": [{"tool_name": "t", "status": "fine"}]}])
    assert reasoning.list_traces() == []

    assert reasoning.record_trace("s", "Try", key="k") == reasoning.record_trace("s", "Try", key="k")
    assert len(reasoning.list_traces()) == 1


def test_an_outcome_is_not_overwritten(reasoning, past):
    with pytest.raises(InputError, match="already complete"):
        reasoning.complete_trace(past[1], success=True)


def test_traces_are_found_by_task_outcome_date_and_likeness(reasoning, past):
    renewed, replaced, lunch = past

    assert ids(reasoning.list_traces(task="CERTIFICATE")) == [replaced, renewed]
    assert (
        ids(reasoning.list_traces(outcome="gave up"))
        == ids(reasoning.list_traces(success=False))
        == [replaced]
    )
    assert ids(reasoning.list_traces(since="2026-02-15")) == [lunch]
    assert ids(reasoning.get_similar_traces("The SSL certificate ran out")) == [renewed]
    assert set(ids(reasoning.get_similar_traces("The SSL certificate ran out", success_only=False))) == {
        renewed,
        replaced,
    }


def test_a_finished_trace_with_no_verdict_counts_as_a_like_one_and_an_unfinished_one_does_not(reasoning):
    finished = reasoning.record_trace(None, "Renew the certificate", outcome="Renewed")
    reasoning.start_trace(None, "Renew the other certificate")

    assert ids(reasoning.get_similar_traces("Renew a certificate")) == [finished.id]


def test_recall_and_context_give_a_trace_once_however_many_steps_match(memory, past):
    [found] = memory.recall("certbot", method="keyword").memories
    block = memory.context("renew the certificate")

    assert (found.id, found.kind) == (past[0], "trace")
    assert block.count("Renew the TLS certificate") == 1
    assert "failed] Replace the expired certificate | Outcome: Gave up" in block


def test_tool_statistics_count_calls_failures_and_time(reasoning):
    calls = [
        {"tool_name": "get", "duration_ms": 10},
        {"tool_name": "get", "duration_ms": 30, "error": "refused"},
        {"tool_name": "put"},
    ]
    reasoning.record_trace(None, "Fetch", steps=[{"tool_calls": calls}])

    get, put = reasoning.get_tool_stats()
    assert (get.total_calls, get.failed_calls, get.success_rate, get.avg_duration_ms) == (2, 1, 0.5, 20)
    assert (put.name, put.avg_duration_ms) == ("put", None)


def test_an_audit_gives_the_facts_as_they_were_and_what_became_of_each(memory, reasoning):
    facts = [
        ("Dana", "lives in", "Porto"),
        ("Dana", "uses", "Rust"),
        ("Dana", "age", 41),
        ("Dana", "owns", "Kayak"),
        ("Dana", "knows", "Evan"),
    ]
    home, language, age, boat, friend = memory.remember(facts=facts, at="2026-01-01").learned
    with reasoning.trace("s", "Plan a trip") as trace:
        trace.step("Start from home.", facts=[home, language.id, age, boat, friend])
    assert reasoning.audit(trace.id).changed == []

    memory.remember("Dana moved to Graz.")
    memory.remember("Actually Dana uses Zig, not Rust.")
    memory.feedback(age.id, 0.3)
    memory.forget(id=boat.id)

    audit = reasoning.audit(trace.id)
    assert audit.facts == [home, language, age, friend]
    assert [(each.change, each.then, [fact.dst for fact in each.now]) for each in audit.changed] == [
        ("closed", home, ["Graz"]),
        ("retracted", language, ["Zig"]),
        ("revised", age, ["41"]),
        ("forgotten", None, []),
    ]
    assert {each.fact.dst for each in audit.since} == {"Porto", "Graz", "Rust", "Zig"}


def test_an_audit_follows_the_entities_that_a_trace_only_names(memory, reasoning):
    memory.remember("Dana lives in Porto.")
    trace = reasoning.start_trace(None, "Send Dana a card")
    memory.remember("Dana moved to Graz.")

    audit = reasoning.audit(trace.id)

    assert audit.entities == ["Dana"]
    assert {(each.event, each.fact.dst) for each in audit.since} == {("closed", "Porto"), ("learned", "Graz")}


def test_forgetting_someone_takes_their_name_from_a_trace_and_keeps_its_shape(memory, reasoning, on_disk):
    memory.long_term.add_entity("Quenby", "Person")
    call = {"tool_name": "mail", "arguments": {"to": "Quenby", "urgent": True}, "result": ["Quenby", "sent"]}
    steps = [
        {"thought": "Quenby must know."},
        {"observation": "Quenby is away. The office is shut.", "tool_calls": [call]},
    ]
    trace = reasoning.record_trace("s", "Write to Quenby", steps=steps, success=True)

    memory.forget("Quenby")

    first, second = reasoning.audit(trace.id).trace.steps
    assert not first.thought
    assert second.observation == "The office is shut."
    assert (second.tool_calls[0].arguments, second.tool_calls[0].result) == ({"urgent": True}, ["sent"])
    assert ids(memory.recall("office shut").memories) == [trace.id]
    assert not on_disk("Quenby")


def test_forgetting_a_trace_takes_its_steps_and_tool_calls(memory, reasoning, on_disk):
    steps = [{"thought": "Try marmalade.", "tool_calls": [{"tool_name": "zester"}]}]
    trace = reasoning.record_trace(None, "Make breakfast", steps=steps)

    assert memory.forget(id=trace.id).memories_removed == 1
    assert not on_disk("marmalade") and not on_disk("zester")


def test_the_asynchronous_memory_has_every_call_of_the_three_parts_and_records_a_cancelled_task():
    async def cancelled(memory):
        async with memory.reasoning.trace("s", "Wait") as trace:
            await trace.step("This may take a while.")
            async with trace.tool("sleep"):
                asyncio.current_task().cancel()
                await asyncio.sleep(60)

    async def main():
        async with AsyncMemory(":memory:") as memory:
            await asyncio.wait([asyncio.create_task(cancelled(memory))])
            return memory, await memory.reasoning.list_traces()

    def calls(part):
        return {
            name: inspect.signature(getattr(part, name)).parameters.keys()
            for name in dir(part)
            if name[0] != "_"
        }

    asynchronous, [trace] = asyncio.run(main())

    assert (trace.success, trace.steps[0].tool_calls[0].status) == (False, "cancelled")
    with Memory(":memory:") as memory:
        for part in ("short_term", "long_term", "reasoning"):
            assert calls(getattr(asynchronous, part)) == calls(getattr(memory, part))
