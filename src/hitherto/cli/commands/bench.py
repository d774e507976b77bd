"""`bench`: measure the methods of recall on the same questions."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hitherto.cli.options import DEFAULT_USER, Db, Embedder, Json, User, option
from hitherto.cli.terminal import Cell, Row, Table, inert, report

if TYPE_CHECKING:
    from hitherto.bench.report import Estimate, Loss, Miss, Report


def bench(
    path: Annotated[
        Path | None,
        typer.Argument(
            help="A data set's file or folder, or a CSV or JSON file of questions for your own store.",
            show_default="the built-in scenarios",
        ),
    ] = None,
    method: Annotated[
        list[str] | None,
        option(
            "NAME",
            "Only this one of keyword, vector, hybrid, graph, text (the built-in reader, without the graph) "
            "and auto. Repeatable.",
        ),
    ] = None,
    k: Annotated[
        int | None,
        typer.Option("--k", "-k", metavar="N", help="Memories per question, if not the set's usual."),
    ] = None,
    limit: Annotated[int | None, option("N", "Ask only this many questions, evenly spread.")] = None,
    misses: Annotated[
        bool, typer.Option("--misses", help="List each question that a method missed.")
    ] = False,
    keep: Annotated[
        Path | None, option("FOLDER", "Keep the stores that are built, and use them again.")
    ] = None,
    ontology: Annotated[Path | None, option("FILE", "The ontology of the stores that are built.")] = None,
    embedder: Embedder = None,
    reader: Annotated[
        bool,
        typer.Option(
            "--reader",
            help="Also have an LLM, HITHERTO_LLM, answer from each method's memories. "
            "For the built-in reader, see --method text.",
        ),
    ] = False,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Compare search, the graph and the built-in reader on the same questions."""
    from hitherto.bench.benchmark import benchmark

    with _progress() as progress:
        result = benchmark(
            path,
            methods=method or (),
            k=k,
            limit=limit,
            misses=misses,
            keep=keep,
            ontology=ontology,
            embedder=embedder,
            reader=reader,
            db=db,
            user=user,
            progress=progress,
        )
    report(result, _view, as_json)


@contextmanager
def _progress() -> Iterator[Callable[[str], object]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("Reading") as status:
        yield lambda step: status.update(Text(inert(step)))


def _view(result: Report) -> list[Table]:
    title = (
        f"{result.suite}: {result.questions:,} questions, k = {result.k}. Percentages, with 95% intervals."
    )
    losses = [[Cell("the graph loses", "yellow"), Cell(_loss(loss))] for loss in result.losses]
    return [
        [[Cell(title, "bold")]],
        _retrieval(result),
        _answering(result),
        [[Cell(measure, "dim"), Cell(meaning, "dim")] for measure, meaning in result.measures.items()],
        losses,
        *map(_miss, result.misses),
    ]


def _retrieval(result: Report) -> Table:
    measures = list(result.rows[0].retrieval)
    rows = [
        [
            *(row.category, str(row.questions), row.method),
            *(_estimate(row.retrieval.get(measure)) for measure in measures),
            *(f"{row.median_ms:.1f}", f"{row.p95_ms:.1f}", str(row.tokens)),
        ]
        for row in result.rows
    ]
    return _table(["retrieval", "n", "method", *measures, "ms", "p95", "tokens"], rows)


def _answering(result: Report) -> Table:
    answering = [row for row in result.rows if row.answering]
    measures = [each for each in result.measures if any(each in row.answering for row in answering)]
    rows = [
        [
            row.category,
            str(row.questions),
            row.method,
            *(_estimate(row.answering.get(each)) for each in measures),
        ]
        for row in answering
    ]
    return _table(["answering", "n", "method", *measures], rows)


def _table(header: list[str], rows: list[list[str]]) -> Table:
    """A category and its size are named on its first row only."""
    table: list[Row] = [[Cell(text, "bold") for text in header]] if rows else []
    for row, above in zip(rows, [[], *rows], strict=False):
        table.append([Cell(text) for text in (["", "", *row[2:]] if row[:2] == above[:2] else row)])
    return table


def _estimate(estimate: Estimate | None) -> str:
    return f"{estimate.value:.1f} ({estimate.low:.0f}–{estimate.high:.0f})" if estimate else "-"


def _loss(loss: Loss) -> str:
    gap = loss.points
    return (
        f"{loss.category}: {loss.method} is {gap.value} points ({gap.low} to {gap.high}) "
        f"below {loss.to} on {loss.measure}"
    )


def _miss(miss: Miss) -> Table:
    graded = miss.expected is not None
    parts = {
        "question": [f"{miss.question} (as of {miss.as_of})" if miss.as_of else miss.question],
        "in": [", ".join(filter(None, (miss.world, miss.category, miss.method)))],
        "expected": [" | ".join(miss.expected or ["unknown"])] if graded else [],
        "given": [" | ".join(miss.answers or ["unknown"])] if graded else [],
        "path": miss.path[:8],
        "not found": [text[:300] for text in miss.missing],
    }
    return [[Cell(label, "dim"), Cell(text)] for label, texts in parts.items() for text in texts]
