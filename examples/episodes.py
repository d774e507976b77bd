"""Past sessions as episodes: find them by likeness, by whom they involved and by date."""

from hitherto import Memory

EPISODES = {
    "EP-001": ("2026-04-08", "Drafted the Q2 OKRs for the Logistics team."),
    "EP-002": ("2026-04-15", "Built freight_ingest.py, a Python script that reads freight invoices."),
    "EP-003": ("2026-04-22", "Reviewed the Q2 OKRs draft with Devon Park, with a focus on margin."),
    "EP-004": ("2026-04-29", "Fixed an encoding bug in freight_ingest.py."),
}

with Memory(":memory:") as memory:
    memory.long_term.add_entity("Devon Park", "Person", attributes={"role": "CFO"})
    memory.long_term.add_entity("Q2 OKRs", "Topic")
    memory.long_term.add_entity("freight_ingest.py", "Asset")
    for session_id, (day, summary) in EPISODES.items():
        memory.short_term.update_session(session_id, summary=summary, at=day)

    today = "Help me finalise the Q2 OKRs presentation."
    print("Like today's task:")
    for found in memory.recall(today, kind="session", k=2).memories:
        print(f"  {found.session}")

    # No summary says "CFO". The graph knows who that is.
    print("Like today's task, and involving the CFO:")
    for found in memory.recall(today, kind="session", about="CFO").memories:
        print(f"  {found.session}  {found.text}")

    print("Late April:")
    for found in memory.recall("What did we work on in late April 2026?", kind="session").memories:
        print(f"  {found.session}  {found.at.date()}")

    print("The timeline:")
    for session in reversed(memory.short_term.list_sessions()):
        print(f"  {session.session_id} mentions {', '.join(session.mentions)}; next: {session.followed_by}")
