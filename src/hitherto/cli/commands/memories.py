"""The commands for sessions, rules and traces, and for reviewing what is known."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, TypeVar

import typer

from hitherto.cli import memory_views as views
from hitherto.cli.options import DEFAULT_USER, Db, Json, Since, Until, User, opened, option
from hitherto.cli.terminal import Table, print_json, report, show
from hitherto.model.results.core import Result

R = TypeVar("R", bound=Result)

Limit = Annotated[int, option("N", "The most to list.")]


def sessions(
    session_id: Annotated[str | None, typer.Argument(help="Show this session's messages.")] = None,
    archived: Annotated[bool, typer.Option("--archived", help="List the archived ones instead.")] = False,
    since: Since = None,
    limit: Limit = 100,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """List sessions with their summaries, or show one's messages."""
    with opened(db, user) as memory:
        if session_id is None:
            found = memory.short_term.list_sessions(limit=limit, since=since, archived=archived)
            _list("sessions", found, views.sessions, as_json)
        else:
            conversation = memory.short_term.get_conversation(session_id, limit=limit, since=since)
            report(conversation, views.conversation, as_json)


def rules(
    replaced: Annotated[bool, typer.Option("--replaced", help="Also those that no longer stand.")] = False,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """List the standing rules that every context carries."""
    with opened(db, user) as memory:
        _list("rules", memory.long_term.list_rules(replaced=replaced), views.rules, as_json)


def traces(
    task: Annotated[str | None, option("TEXT", "Only those whose task holds this.")] = None,
    outcome: Annotated[str | None, option("TEXT", "Only those whose outcome holds this.")] = None,
    success: Annotated[
        bool | None, typer.Option("--success/--no-success", help="Only those that ended so.")
    ] = None,
    session: Annotated[str | None, option("NAME", "Only those of this conversation.")] = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = 100,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """List the traces of how tasks were done, newest first."""
    with opened(db, user) as memory:
        found = memory.reasoning.list_traces(
            session_id=session,
            task=task,
            outcome=outcome,
            success=success,
            since=since,
            until=until,
            limit=limit,
        )
    _list("traces", found, views.traces, as_json)


def audit(
    trace: Annotated[str, typer.Argument(help="A trace's id, as `traces` lists it.")],
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Show a trace's data, logic and sequence, and what has changed since."""
    with opened(db, user) as memory:
        report(memory.reasoning.audit(trace), views.audit, as_json)


def feedback(
    id: Annotated[str, typer.Argument(help="A fact's or a memory's id.")],
    confidence: Annotated[float, typer.Argument(help="From 0, for wrong, to 1, for confirmed.")],
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Say how far a fact or a memory is to be trusted."""
    with opened(db, user) as memory:
        report(memory.feedback(id, confidence), views.feedback, as_json)


def duplicates(limit: Limit = 100, db: Db = None, user: User = DEFAULT_USER, as_json: Json = False) -> None:
    """List entities that may be one, to review and merge."""
    with opened(db, user) as memory:
        _list("duplicates", memory.long_term.find_duplicates(limit=limit), views.duplicates, as_json)


def _list(
    name: str, found: Sequence[R], view: Callable[[Sequence[R]], Iterable[Table]], as_json: bool
) -> None:
    if as_json:
        print_json({name: [each.to_dict() for each in found]})
    else:
        show(view(found) if found else views.nothing(name))
