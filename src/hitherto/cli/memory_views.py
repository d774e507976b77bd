"""How sessions, rules, traces and audits read for a person."""

import json
from collections.abc import Iterator, Sequence

from hitherto.cli.phrasing import count, day, excerpt, fact, labelled, line
from hitherto.cli.terminal import Cell, Row, Table
from hitherto.model.results.knowledge import Duplicate, Feedback, Rule
from hitherto.model.results.reasoning import Audit, Change, Step, ToolCall, Trace
from hitherto.model.results.sessions import Conversation, Session


def nothing(name: str) -> list[Table]:
    return [line(f"No {name}.")]


def sessions(found: Sequence[Session]) -> list[Table]:
    rows: list[Row] = []
    for each in found:
        size = count(each.message_count, "message", "messages")
        heading = f"{each.session_id} ({', '.join(filter(None, (each.title, size)))})"
        rows.append([Cell(day(each.started_at), "dim"), Cell(heading, "bold")])
        rows += labelled("", [excerpt(each.summary)]) + labelled(
            "", [excerpt(", ".join(each.mentions))], "cyan"
        )
    return [rows]


def conversation(result: Conversation) -> list[Table]:
    if result.id is None:
        return [line(f"No session is called {result.session_id!r}.", "yellow")]
    rows = [
        [
            Cell(f"{each.at:%Y-%m-%d %H:%M}", "dim"),
            Cell(each.speaker or each.role or "", "cyan"),
            Cell(each.content),
        ]
        for each in result.messages
    ]
    earlier = "There are earlier messages: raise --limit." if result.has_earlier else ""
    return [line(earlier, "dim"), rows or line("No messages.")]


def rules(found: Sequence[Rule]) -> list[Table]:
    def told(rule: Rule) -> Cell:
        said = f"{rule.speaker}: {rule.text}" if rule.speaker else rule.text
        return Cell(f"(replaced) {said}", "dim") if rule.replaced_by else Cell(said)

    return [[[Cell(each.id, "dim"), Cell(day(each.at), "dim"), told(each)] for each in found]]


def traces(found: Sequence[Trace]) -> list[Table]:
    return [
        [
            [Cell(each.id, "dim"), Cell(day(each.started_at), "dim"), _ending(each), Cell(excerpt(each.task))]
            for each in found
        ]
    ]


def audit(result: Audit) -> list[Table]:
    trace = result.trace
    cited = bool(result.facts or result.changed)
    logic = (f"{step.step_number}. {step.thought}" for step in trace.steps if step.thought)
    since = (f"{day(each.at)} {each.event} {each.fact}" for each in result.since)
    return [
        [
            *labelled("task", [trace.task], "bold"),
            *labelled("began", [f"{trace.started_at:%Y-%m-%d %H:%M} UTC"]),
            *labelled("session", [trace.session_id or ""]),
            *labelled("outcome", [": ".join(filter(None, (_ending(trace).text, trace.outcome)))]),
        ],
        line("What data did it use?", "bold"),
        labelled("facts", map(fact, result.facts), "cyan")
        + labelled("entities", [", ".join(result.entities)])
        or line("None was recorded."),
        line("What was its logic?", "bold"),
        [[Cell(thought)] for thought in logic] or line("None was recorded."),
        line("What was the sequence?", "bold"),
        [row for step in trace.steps for row in _sequence(step)] or line("None was recorded."),
        line("What has changed since?", "bold"),
        [row for change in result.changed for row in _change(change)]
        or line("None of its facts." if cited else "It cited no facts."),
        labelled("about its entities", since),
    ]


def _sequence(step: Step) -> Iterator[Row]:
    parts = [
        ("did", step.action),
        *(("called", _call(call)) for call in step.tool_calls),
        ("saw", step.observation),
    ]
    for place, (verb, text) in enumerate((verb, text) for verb, text in parts if text):
        yield [Cell("" if place else f"{step.step_number}."), Cell(verb, "dim"), Cell(text)]


def _call(call: ToolCall) -> str:
    arguments, result = (
        excerpt(json.dumps(each, ensure_ascii=False)) for each in (call.arguments, call.result)
    )
    ending = result if call.status == "success" else ": ".join(filter(None, (call.status, call.error)))
    return f"{call.tool_name} {arguments} -> {ending}"


def _change(change: Change) -> list[Row]:
    then = str(change.then) if change.then else change.id
    return labelled(change.change, [then], "yellow") + labelled("now", map(fact, change.now), "green")


def _ending(trace: Trace) -> Cell:
    if trace.success is None:
        return Cell("finished" if trace.completed_at else "unfinished", "dim")
    return Cell("succeeded", "green") if trace.success else Cell("failed", "red")


def feedback(result: Feedback) -> list[Table]:
    return [
        line(f"Confidence is now {result.confidence:g}.", "bold"),
        labelled("facts", map(str, result.facts)) + labelled("memories", result.memories, "dim"),
    ]


def duplicates(found: Sequence[Duplicate]) -> list[Table]:
    rows: list[Row] = []
    for each in found:
        rows.append(
            [Cell(f"{each.score:.2f}"), Cell(f"{each.duplicate.name} and {each.into.name}: {each.reason}")]
        )
        rows.append([Cell(""), Cell(f"hitherto merge {each.duplicate.id} {each.into.id}", "dim")])
    return [rows]
