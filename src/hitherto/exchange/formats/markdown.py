"""A memory as one page for a person to read. Nothing that anyone said can pass for markup in it."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from hitherto.exchange.believed import Believed, by_entity
from hitherto.exchange.format import Writer
from hitherto.graph import rules, traces
from hitherto.graph.local_times import in_speakers_zones
from hitherto.model.graph import WRITTEN_AS, Kind, Node
from hitherto.model.results.reasoning import Step, ToolCall, Trace
from hitherto.store.unit_of_work import Tables

MARK = "<!-- hitherto export -->"

# An underscore within a word, as in WORKS_AT, is no emphasis.
_MARKUP = re.compile(r"[\\`*\[\]<>&|~#$]|(?<![^\W_])_|_(?![^\W_])")
_OPENS_A_BLOCK = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+=:]))")
_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _write(graph: Tables) -> Iterator[str]:
    yield f"{MARK}\n# Memory of {_inline(graph.transaction.user)}\n"
    yield from _under("## Rules", (f"- {_inline(each.text)}\n" for each in rules.rules(graph)))
    liked = (f"- {_inline(each.category)}: {_inline(each.preference)}\n" for each in rules.preferences(graph))
    yield from _under("## Preferences", liked)
    yield from _under("## Entities", _entities(graph))
    yield from _under("## Memories", _memories(graph))
    every = graph.snapshot.nodes(Kind.TRACE)
    yield from _under("## Traces", (_trace(traces.with_steps(graph, [node])[0]) for node in every))


def _under(heading: str, records: Iterable[str]) -> Iterator[str]:
    for place, text in enumerate(records):
        yield text if place else f"\n{heading}\n\n{text.lstrip()}"


def _entities(graph: Tables) -> Iterator[str]:
    now, others = graph.transaction.at, []
    for name, facts in by_entity(graph):
        local = in_speakers_zones(graph, [each.fact for each in facts])
        said = [replace(each, fact=fact) for each, fact in zip(facts, local, strict=True)]
        listed = "".join(_fact(each, now) for each in sorted(said, key=lambda each: each.fact.ended_by(now)))
        if listed:
            yield f"\n### {_inline(name)}\n\n{listed}"
        else:
            others.append(f"- {_inline(name)}\n")
    yield from _under("### With no facts of their own", others)


def _fact(believed: Believed, now: datetime) -> str:
    fact = believed.statement
    bounds = (("from", believed.fact.valid_from), ("until", believed.fact.valid_until))
    remarks = [f"{word} {moment.date()}" for word, moment in bounds if moment]
    remarks += [_inline(f"{name}: {value}") for name, value in fact.properties.items() if name != WRITTEN_AS]
    stated = _inline(f"{'NOT ' if fact.negated else ''}{fact.rel} {fact.dst}")
    past = "*No longer:* " if believed.fact.ended_by(now) else ""
    support = f"  > {_inline(believed.support)}\n" if believed.support else ""
    return f"- {past}{stated}" + (f" ({', '.join(remarks)})\n" if remarks else "\n") + support


def _memories(graph: Tables) -> Iterator[str]:
    for session in graph.nodes.of_kind(Kind.SESSION):
        messages = graph.nodes.of_kind(Kind.MESSAGE, session.session)
        title = session.metadata.get("title") or session.session
        summary = [f"\n**Summary**\n\n{_quoted(session.text)}"] if session.text else []
        yield from _under(f"### {_inline(str(title))}", [*summary, *_messages(messages)])
    loose = (node for node in graph.snapshot.nodes(Kind.MESSAGE) if node.session is None)
    yield from _under("### In no session", _messages(loose))


def _messages(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        if node.text:
            who = _inline(node.speaker or node.role or "user")
            yield f"\n**{who}** {_minute(node.at)}\n\n{_quoted(node.text)}"


def _trace(trace: Trace) -> str:
    verdict = {True: ", succeeded", False: ", failed", None: ""}[trace.success]
    steps = "".join(map(_step, trace.steps))
    outcome = f"\nOutcome: {_inline(trace.outcome)}\n" if trace.outcome else ""
    return f"\n### {_inline(trace.task)}\n\n{_minute(trace.started_at)}{verdict}\n\n{steps}{outcome}"


def _step(step: Step) -> str:
    parts = {"Thought": step.thought, "Action": step.action, "Observation": step.observation}
    said = [f"{name}: {_inline(text)}" for name, text in parts.items() if text]
    return "1. " + "  \n   ".join([*said, *map(_call, step.tool_calls)]) + "\n"


def _call(call: ToolCall) -> str:
    arguments, result = (json.dumps(each, ensure_ascii=False) for each in (call.arguments, call.result))
    return "Tool: " + _inline(f"{call.tool_name} {arguments}, {call.status}: {call.error or result}")


def _minute(moment: datetime) -> str:
    return f"{moment.date()} {moment:%H:%M} UTC"


def _quoted(text: str) -> str:
    # Two spaces end a line. An indent would start a block of code, in which escapes would show.
    return "".join(
        f"> {'&nbsp;' * (len(line) - len(line.lstrip()))}{_inline(line)}  \n" if line.strip() else ">\n"
        for line in text.splitlines()
    )


def _inline(text: str) -> str:
    spelled = _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", " ".join(text.split()))
    return _OPENS_A_BLOCK.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", spelled))


WRITER = Writer("markdown", (".md", ".markdown"), _write, framing=1)
