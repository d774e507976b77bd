def test_audit_answers_its_four_questions_for_a_trace_that_traces_lists(run, team):
    home = team.recall("Where does Dana live?").facts
    with team.reasoning.trace("trip", "Book Dana a train") as trace:
        trace.step("She leaves from home.", facts=home)
        with trace.tool("book", {"from": "Graz"}) as call:
            call.result = "seat 12"
    team.remember(facts=[("Dana", "lives_in", "Oslo")])

    id = run("traces", "--task", "train", "--success").out.split()[0]
    printed = " ".join(run("audit", id).out.split())

    assert "What data did it use? facts Dana --LIVES_IN--> Graz" in printed
    assert "What was its logic? 1. She leaves from home." in printed
    assert 'What was the sequence? 1. called book {"from": "Graz"} -> "seat 12"' in printed
    assert "What has changed since? closed Dana --LIVES_IN--> Graz now Dana --LIVES_IN--> Oslo" in printed
    assert run("audit", id, "--json").json == team.reasoning.audit(id).to_dict()
    assert run("traces", "--no-success").out == "No traces.\n"
    assert "No trace has the id" in run("audit", "nothing").failure


def test_a_rule_is_listed_with_the_id_that_forgets_it(run):
    run("remember", "Always answer in French.")
    run("remember", "From now on, answer in German.")
    assert "(replaced) Always answer in French." in run("rules", "--replaced").out

    run("forget", "--id", run("rules").out.split()[0], "--yes")

    assert [rule["text"] for rule in run("rules", "--json").json["rules"]] == ["Always answer in French."]


def test_sessions_are_listed_shown_and_recalled(run, memory):
    memory.short_term.add_message("garden", "user", "Plan the \x1b[31mherb garden.")

    assert "garden (1 message)" in run("sessions").out
    assert "user  Plan the \\u001b[31mherb garden." in run("sessions", "garden").out
    assert "(session garden)" in run("recall", "garden plans", "--kind", "session").out
    assert "No session is called" in run("sessions", "other").out


def test_duplicates_prints_the_command_that_merges_them(run, memory):
    for name in ("Alice Johnson", "A. Johnson"):
        memory.long_term.add_entity(name, "Person")

    _, *merge = run("duplicates").out.splitlines()[1].split()

    assert "A. Johnson is merged into Alice Johnson." in run(*merge).out


def test_feedback_sets_a_facts_confidence(run, team):
    [fact] = team.recall("Where does Dana live?").facts

    assert "Dana --LIVES_IN--> Graz" in run("feedback", fact.id, "0.25").out
    assert "confidence 0.25" in run("neighbors", "Dana").out
    assert "from 0 to 1" in run("feedback", fact.id, "7").failure
