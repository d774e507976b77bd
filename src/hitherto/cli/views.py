"""How each result reads for a person. Pure functions from a result to tables."""

from collections.abc import Iterable, Sequence

from hitherto.cli.phrasing import count, day, excerpt, fact, labelled, line, marked, with_remarks
from hitherto.cli.quotes import quotes
from hitherto.cli.terminal import Cell, Row, Table
from hitherto.model.results.browsing import Entities, History, Neighbors, Stats
from hitherto.model.results.comparison import Compared
from hitherto.model.results.core import Recalled, Recollection, Remembered
from hitherto.model.results.upkeep import Forgotten, Merged

_MOST_LISTED = 20
_EVENT_STYLES = {"learned": "green", "closed": "yellow", "retracted": "red"}


def remembered(result: Remembered) -> list[Table]:
    return [
        [
            *labelled("learned", _some(map(fact, result.learned)), "green"),
            *labelled("retired", _some(map(fact, result.retired)), "yellow"),
            *labelled("id", [result.id], "dim"),
            *labelled("note", [result.note]),
        ]
    ]


def answered(result: Recalled, show_path: bool = False) -> list[Table]:
    """The answer and its proof. The closest memories are shown only for want of those."""
    if result.answer is None and not result.facts:
        return [line("Unknown.", "bold yellow"), _closest(result.memories), _note(result.note)]
    if result.method == "text":
        proof = _reading(result.answers, result.path, result.support)
    else:
        path = result.path if show_path or not result.support else []
        proof = [*labelled("path", path, "cyan"), *labelled("because", result.support)]
    proof += _confidence(result.confidence)
    return [line(result.answer or "", "bold green"), proof, _note(result.note)]


def searched(result: Recalled) -> list[Table]:
    return [[_memory(each) for each in result.memories] or line("Nothing found."), _note(result.note)]


def compared(result: Compared) -> list[Table]:
    graph, text, vector = result.graph, result.text, result.vector
    # An arm has its values only joined, and a value may itself hold a comma.
    values = [text.answer, *text.answer.split(", ")] if text.answer else []
    return [
        [
            *labelled("graph", [graph.answer or "Unknown."], "bold"),
            *labelled("path", graph.path, "cyan"),
            *labelled("because", graph.support),
            [Cell(""), Cell("")],
            *labelled("text", [text.answer or "Unknown."], "bold"),
            *_reading(values, text.path, text.support),
            *_confidence(text.confidence),
            [Cell(""), Cell("")],
            *labelled("vector", [vector.answer or "Nothing found."], "bold"),
            *labelled("next", vector.support[1:]),
            [Cell(""), Cell("")],
            *labelled("agree", ["yes" if result.agree else "no"], "green" if result.agree else "yellow"),
            *labelled("note", [result.note]),
        ]
    ]


def neighbors(result: Neighbors) -> list[Table]:
    facts = [*labelled("out", map(fact, result.outgoing)), *labelled("in", map(fact, result.incoming))]
    if result.entity is None:
        return [_note(result.note)]
    return [line(result.entity, "bold"), facts or line("No current facts."), _note(result.note)]


def entities(result: Entities) -> list[Table]:
    rows = [
        [Cell(each.type or "-", "dim"), Cell(with_remarks(each.name, [f"also {n}" for n in each.merged]))]
        for each in result.entities
    ]
    return [rows, line(count(result.count, "entity", "entities"), "dim")]


def history(result: History) -> list[Table]:
    rows: list[Row] = []
    for each in result.events:
        event = Cell(each.event, _EVENT_STYLES.get(each.event, "cyan"))
        rows.append([Cell(day(each.at), "dim"), event, Cell(fact(each.fact))])
        if each.support:
            rows.append([Cell(""), Cell(""), Cell(excerpt(each.support), "dim")])
    return [rows, _note(result.note)] if rows or result.note else [line("Nothing happened.")]


def stats(result: Stats) -> list[Table]:
    counts = {name.replace("_", " "): f"{number:,}" for name, number in result.to_dict().items()}
    return [[[Cell(name, "dim"), Cell(number)] for name, number in counts.items()]]


def merged(result: Merged) -> list[Table]:
    state = "is merged into" if result.merged else "is apart from"
    return [
        line(f"{result.duplicate} {state} {result.into}.", "bold"),
        labelled("facts", _some(map(fact, result.facts))),
        _note(result.note),
    ]


def forgotten(result: Forgotten) -> list[Table]:
    going = [
        *labelled("entities", _some(result.entities), "red"),
        *labelled("facts", _some(map(fact, result.facts))),
        *labelled("sentences", _some(map(excerpt, result.sentences))),
    ]
    return [going, *erased(result)]


def erased(result: Forgotten) -> list[Table]:
    """The outcome alone, for someone who has just been shown the list."""
    if not (gone := toll(result)):
        candidates = [[Cell(each.id, "dim"), Cell(excerpt(each.text))] for each in result.candidates]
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
    parts = [count(*each) for each in counts if each[0]]
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def _reading(values: Sequence[str], working: Sequence[str], support: Sequence[str]) -> list[Row]:
    return [*labelled("working", working, "cyan"), *marked("because", support, quotes(values, working))]


def _confidence(confidence: float | None) -> list[Row]:
    return [] if confidence in (None, 1) else labelled("confidence", [f"{confidence:.2f}"])


def _note(text: str) -> Table:
    return line(text, "yellow")


def _closest(memories: Sequence[Recollection]) -> Table:
    rows = enumerate(map(_memory, memories))
    return [[Cell("" if place else "closest", "dim"), *row] for place, row in rows]


def _memory(memory: Recollection) -> Row:
    said = f"{memory.speaker}: {memory.text}" if memory.speaker else memory.text
    if memory.kind != "message":  # A session is looked up by its name, and a trace by its id.
        said = f"{said} ({memory.kind} {memory.session if memory.kind == 'session' else memory.id})"
    return [
        Cell(day(memory.at), "dim"),
        Cell(f"(outdated) {said}", "dim") if memory.outdated else Cell(said),
    ]


def _some(texts: Iterable[str]) -> list[str]:
    listed = list(texts)
    rest = len(listed) - _MOST_LISTED
    return [*listed[:_MOST_LISTED], f"… and {rest:,} more"] if rest > 1 else listed
