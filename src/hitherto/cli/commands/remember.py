"""`hitherto remember`."""

from typing import Annotated

import typer

from hitherto.cli import views
from hitherto.cli.encoding import read_stdin
from hitherto.cli.options import (
    DEFAULT_USER,
    Db,
    Embedder,
    Extractor,
    Json,
    Ontology,
    User,
    at_a_terminal,
    opened,
    option,
    parsed,
)
from hitherto.cli.terminal import report
from hitherto.model.errors import InputError


def remember(
    text: Annotated[
        str | None, typer.Argument(help="Plain English. Left out, or -, it is read from standard input.")
    ] = None,
    facts: Annotated[str | None, option("JSON", 'Facts such as [["Dana", "works_at", "Acme"]].')] = None,
    speaker: Annotated[str | None, option("NAME", 'Who said it, and so who "I" is.')] = None,
    role: Annotated[str, option("NAME", "user, assistant, system or tool.")] = "user",
    session: Annotated[str | None, option("NAME", "The conversation that it belongs to.")] = None,
    at: Annotated[str | None, option("TIME", "When it was said, if not now.")] = None,
    metadata: Annotated[str | None, option("JSON", "An object to keep with it.")] = None,
    learn: Annotated[
        bool | None, typer.Option(help="Read the text for facts. By default only a user's text is read.")
    ] = None,
    key: Annotated[str | None, option("TEXT", "A second call with this key changes nothing.")] = None,
    ontology: Ontology = None,
    embedder: Embedder = None,
    extractor: Extractor = None,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Keep a text word for word, and learn the facts that it states."""
    with opened(db, user, ontology, embedder, extractor) as memory:
        result = memory.remember(
            _text(text, facts),
            facts=parsed(facts, "--facts"),
            speaker=speaker,
            role=role,
            session=session,
            at=at,
            metadata=parsed(metadata, "--metadata"),
            learn=learn,
            key=key,
        )
    report(result, views.remembered, as_json)


def _text(text: str | None, facts: str | None) -> str:
    # Facts alone never wait for input: a script's standard input may stay open for ever.
    if text == "-" or (text is None and facts is None and not at_a_terminal()):
        return read_stdin()
    if text is None and facts is None:
        raise InputError('Say what to remember: hitherto remember "I live in Porto."')
    return text or ""
