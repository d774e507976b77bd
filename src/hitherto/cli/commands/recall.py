"""The commands that take a question: `recall`, `context` and `compare`."""

import sys
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from hitherto.cli import views
from hitherto.cli.options import (
    DEFAULT_USER,
    Db,
    Embedder,
    Json,
    Ontology,
    Since,
    Until,
    User,
    opened,
    option,
)
from hitherto.cli.terminal import print_json, print_text, report

if TYPE_CHECKING:
    from hitherto.memory import Memory

Query = Annotated[str, typer.Argument(help="A question in plain English, or words to search for.")]


def recall(
    query: Query,
    method: Annotated[str, option("NAME", "auto, graph, vector, keyword or hybrid.")] = "auto",
    k: Annotated[int, typer.Option("--k", "-k", metavar="N", help="How many memories to find.")] = 10,
    as_of: Annotated[str | None, option("TIME", "Ask what was true at this time.")] = None,
    known_at: Annotated[str | None, option("TIME", "Ask what the memory believed at this time.")] = None,
    about: Annotated[list[str] | None, option("NAME", "Only memories about this entity. Repeatable.")] = None,
    session: Annotated[str | None, option("NAME", "Only memories from this conversation.")] = None,
    since: Since = None,
    until: Until = None,
    kind: Annotated[str | None, option("NAME", "Only message, session, preference or trace.")] = None,
    show_path: Annotated[bool, typer.Option("--show-path", help="Show the facts that lead there.")] = False,
    ontology: Ontology = None,
    embedder: Embedder = None,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Answer a question with its proof, or not at all."""
    with opened(db, user, ontology, embedder) as memory:
        result = memory.recall(
            query,
            method=method,
            k=k,
            as_of=as_of,
            known_at=known_at,
            about=about or (),
            session=session,
            since=since,
            until=until,
            kind=kind,
        )
        if not (result.memories or result.facts or as_json) and _is_empty(memory):
            print(f"User {user} has no memories in this store. Check --db and --user.", file=sys.stderr)
    answering = method in ("auto", "graph") and kind is None
    report(result, partial(views.answered, show_path=show_path) if answering else views.searched, as_json)


def context(
    query: Annotated[str | None, typer.Argument(help="What the prompt is about.")] = None,
    session: Annotated[str | None, option("NAME", "The conversation to take recent turns from.")] = None,
    budget: Annotated[int, option("N", "The most tokens to spend.")] = 1500,
    project: Annotated[str | None, option("NAME", "Leave out other projects' sessions.")] = None,
    relevant_only: Annotated[
        bool, typer.Option("--relevant-only", help="Only what bears on the query.")
    ] = False,
    ontology: Ontology = None,
    embedder: Embedder = None,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Print a block for a prompt: rules, facts, memories, turns and traces."""
    with opened(db, user, ontology, embedder) as memory:
        block = memory.context(
            query, session=session, budget=budget, project=project, relevant_only=relevant_only
        )
    if as_json:
        print_json({"context": block})
    elif block:
        print_text(block)


def compare(
    query: Query,
    ontology: Ontology = None,
    embedder: Embedder = None,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Put one question to the graph, the reader and vector search."""
    with opened(db, user, ontology, embedder) as memory:
        report(memory.compare(query), views.compared, as_json)


def _is_empty(memory: "Memory") -> bool:
    held = memory.stats()
    return not (held.memories or held.entities)
