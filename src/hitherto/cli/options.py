"""The options that every command takes, and the memory that they name."""

from __future__ import annotations

import json
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hitherto.model.errors import InputError

if TYPE_CHECKING:
    from hitherto.memory import Memory
    from hitherto.store import Store

DEFAULT_USER = "default"


def option(metavar: str, help: str) -> Any:
    """An option that is named after its parameter."""
    return typer.Option(metavar=metavar, help=help)


Db = Annotated[
    str | None,
    typer.Option(
        envvar="HITHERTO_DB",
        metavar="PATH",
        help="The store's file, :memory:, or a postgresql:// URL.",
        show_default="memory.db in your data folder",
    ),
]
User = Annotated[str, typer.Option(envvar="HITHERTO_USER", metavar="NAME", help="Whose memory it is.")]
Json = Annotated[bool, typer.Option("--json", help="Print the whole result as JSON.")]
Ontology = Annotated[
    Path | None, option("FILE", "A YAML file of types and relations. The store remembers it.")
]
Embedder = Annotated[
    str | None,
    typer.Option(
        envvar="HITHERTO_EMBEDDER", metavar="NAME", help="builtin, a hub model, a folder, or openai:MODEL."
    ),
]
Extractor = Annotated[
    str | None,
    typer.Option(
        envvar="HITHERTO_EXTRACTOR", metavar="NAME", help="builtin, or llm: the one in HITHERTO_LLM."
    ),
]

Since = Annotated[str | None, option("TIME", "Only what was said from this time on.")]
Until = Annotated[str | None, option("TIME", "Only what was said up to this time.")]


def opened(
    db: str | None,
    user: str,
    ontology: Path | None = None,
    embedder: str | None = None,
    extractor: str | None = None,
) -> Memory:
    from hitherto.memory import Memory

    return Memory(db, user=user, ontology=ontology, embedder=embedder, extractor=extractor)


def opened_store(db: str | None) -> closing[Store]:
    """For the commands that concern every user of a store."""
    from hitherto.memory.components import store_location
    from hitherto.store import open_store

    return closing(open_store(store_location(db)))


def at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def parsed(text: str | None, flag: str) -> Any:
    try:
        return None if text is None else json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{flag} is not JSON: {error}.") from None
