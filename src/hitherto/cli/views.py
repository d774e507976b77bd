"""How each result reads for a person. Pure functions from a result to tables."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from hitherto.cli.terminal import Cell, Row, Table
from hitherto.model.browsing import Entities, History, Neighbors, Stats
from hitherto.model.comparison import Compared
from hitherto.model.results import Recalled, Recollection, Remembered, Statement
from hitherto.model.upkeep import Forgotten, Merged

_MOST_LISTED = 20
_LONGEST_EXCERPT = 300
# Hardly any fact read from text is quite certain, so only real doubt is worth a remark.
_SURE = 0.8
_EVENT_STYLES = {"learned": "green", "closed": "yellow", "retracted": "red"}


def remembered(result: Remembered) -> list[Table]:
    return [
        [
            *_labelled("learned", _some(map(_fact, result.learned)), "green"),
            *_labelled("retired", _some(map(_fact, result.retired)), "yellow"),
            *_labelled("id", [result.id], "dim"),
            *_labelled("note", [result.note]),
        ]
    ]


def answered(result: Recalled, show_path: bool = False) -> list[Table]:
    """The answer and its proof. The closest memories are shown only for want of those."""
    if result.answer is None and not result.facts:
        return [line("Unknown.", "bold yellow"), _closest(result.memories), _note(result.note)]
    proof = [
        *_labelled("path", result.path if show_path or not result.support else [], "cyan"),
        *_labelled("because", result.support),
    ]
    return [line(result.answer or "", "bold green"), proof, _note(result.note)]


def searched(result: Recalled) -> list[Table]:
    return [[_memory(each) for each in result.memories] or line("Nothing found."), _note(result.note)]


def compared(result: Compared) -> list[Table]:
    graph, vector = result.graph, result.vector
    return [
        [
            *_labelled("graph", [graph.answer or "Unknown."], "bold"),
            *_labelled("path", graph.path, "cyan"),
            *_labelled("because", graph.support),
            [Cell(""), Cell("")],
            *_labelled("vector", [vector.answer or "Nothing found."], "bold"),
            *_labelled("next", vector.support[1:]),
            [Cell(""), Cell("")],
            *_labelled("agree", ["yes" if result.agree else "no"], "green" if result.agree else "yellow"),
            *_labelled("note", [result.note]),
        ]
    ]


def neighbors(result: Neighbors) -> list[Table]:
    facts = [*_labelled("out", map(_fact, result.outgoing)), *_labelled("in", map(_fact, result.incoming))]
    if result.entity is None:
        return [_note(result.note)]
    return [line(result.entity, "bold"), facts or line("No current facts."), _note(result.note)]


def entities(result: Entities) -> list[Table]:
    rows = [
        [Cell(each.type or "-", "dim"), Cell(_with_remarks(each.name, [f"also {n}" for n in each.merged]))]
        for each in result.entities
    ]
    return [rows, line(_count(result.count, "entity", "entities"), "dim")]


def history(result: History) -> list[Table]:
    rows: list[Row] = []
    for each in result.events:
        event = Cell(each.event, _EVENT_STYLES.get(each.event, "cyan"))
        rows.append([Cell(_day(each.at), "dim"), event, Cell(_fact(each.fact))])
        if each.support:
            rows.append([Cell(""), Cell(""), Cell(_excerpt(each.support), "dim")])
    return [rows, _note(result.note)] if rows or result.note else [line("Nothing happened.")]


def stats(result: Stats) -> list[Table]:
    counts = {name.replace("_", " "): f"{count:,}" for name, count in result.to_dict().items()}
    return [[[Cell(name, "dim"), Cell(count)] for name, count in counts.items()]]


def merged(result: Merged) -> list[Table]:
    state = "is merged into" if result.merged else "is apart from"
    return [
        line(f"{result.duplicate} {state} {result.into}.", "bold"),
        _labelled("facts", _some(map(_fact, result.facts))),
        _note(result.note),
    ]


def forgotten(result: Forgotten) -> list[Table]:
    going = [
        *_labelled("entities", _some(result.entities), "red"),
        *_labelled("facts", _some(map(_fact, result.facts))),
        *_labelled("sentences", _some(map(_excerpt, result.sentences))),
    ]
    return [going, *erased(result)]


def erased(result: Forgotten) -> list[Table]:
    """The outcome alone, for someone who has just been shown the list."""
    if not (gone := toll(result)):
        candidates = [[Cell(each.id, "dim"), Cell(_excerpt(each.text))] for each in result.candidates]
        return [_note(result.note or "There is nothing to forget."), candidates]
    return [line(f"{'Would erase' if result.dry_run else 'Erased'} {gone}.", "bold"), _note(result.note)]


def toll(result: Forgotten) -> str:
    """What goes, such as "1 entity, 3 facts and 2 sentences". Empty if nothing does."""
    counts = (
        (len(result.entities), "entity", "entities"),
        (result.facts_removed, "fact", "facts"),
        (len(result.sentences), "sentence", "sentences"),
        (0 if result.sentences else result.memories_removed, "memory", "memories"),
    )
    parts = [_count(*each) for each in counts if each[0]]
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def line(text: str, style: str = "") -> Table:
    return [[Cell(text, style)]] if text else []


def _note(text: str) -> Table:
    return line(text, "yellow")


def _labelled(label: str, texts: Iterable[str], style: str = "") -> list[Row]:
    """A row for each text. The first bears the label."""
    kept = enumerate(filter(None, texts))
    return [[Cell("" if place else label, "dim"), Cell(text, style)] for place, text in kept]


def _closest(memories: Sequence[Recollection]) -> Table:
    rows = enumerate(map(_memory, memories))
    return [[Cell("" if place else "closest", "dim"), *row] for place, row in rows]


def _memory(memory: Recollection) -> Row:
    said = f"{memory.speaker}: {memory.text}" if memory.speaker else memory.text
    return [
        Cell(_day(memory.at), "dim"),
        Cell(f"(outdated) {said}", "dim") if memory.outdated else Cell(said),
    ]


def _fact(fact: Statement) -> str:
    bounds = (("from", fact.valid_from), ("until", fact.valid_until))
    remarks = [f"{word} {_day(moment)}" for word, moment in bounds if moment]
    if fact.confidence < _SURE:
        remarks.append(f"confidence {fact.confidence:.2g}")
    return _with_remarks(str(fact), remarks)


def _with_remarks(text: str, remarks: Sequence[str]) -> str:
    return f"{text} ({', '.join(remarks)})" if remarks else text


def _some(texts: Iterable[str]) -> list[str]:
    listed = list(texts)
    rest = len(listed) - _MOST_LISTED
    return [*listed[:_MOST_LISTED], f"… and {rest:,} more"] if rest > 1 else listed


def _excerpt(text: str) -> str:
    return text if len(text) <= _LONGEST_EXCERPT else f"{text[:_LONGEST_EXCERPT]}…"


def _count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def _day(moment: datetime) -> str:
    return moment.date().isoformat()
