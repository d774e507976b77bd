"""One turn of an advisory agent that uses all three memories, and a later audit of its decision."""

from hitherto import Memory

with Memory(":memory:") as memory:
    # Long-term: what the system knows.
    memory.long_term.add_entity("Sarah Chen", "Person", attributes={"risk": "moderate"})
    memory.long_term.add_entity("Halden Capital", "Organization", description="A wealth manager")
    memory.long_term.add_relationship("Sarah Chen", "Halden Capital", "CLIENT_OF")
    memory.long_term.add_fact("Sarah Chen", "lives in", "Boston")

    # Short-term: what just happened. The first message also lays down a standing rule.
    question = "Which municipal bonds suit Sarah Chen?"
    memory.short_term.add_message(
        "review", "user", "Going forward, mention the fees in every recommendation."
    )
    memory.short_term.add_message("review", "user", question)

    # Reasoning: how the decision was made.
    with memory.reasoning.trace("review", question) as trace:
        home = memory.recall("Where does Sarah Chen live?")
        trace.step("The tax relief depends on her home.", action="look up bonds", facts=home.facts)
        with trace.tool("find_bonds", {"city": home.answer}) as call:
            call.result = ["Massachusetts 2035"]
        trace.outcome = "Recommend Massachusetts 2035, at a fee of 0.2%."
    memory.short_term.add_message("review", "assistant", trace.outcome)

    print(memory.context("Suggest bonds for Sarah Chen.", session="review"))

    memory.remember("Sarah Chen moved to Denver.")
    audit = memory.reasoning.audit(trace.id)
    print("Data:", *audit.facts)
    for step in audit.trace.steps:
        print("Logic:", step.thought)
        print("Sequence:", *(f"{call.tool_name}({call.arguments})" for call in step.tool_calls))
    for change in audit.changed:
        print(f"Changed: {change.then} is {change.change}. Now:", *change.now)
