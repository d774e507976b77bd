"""The list of commands, and the one place where a failure becomes a line and an exit status."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from hitherto.cli.commands import (
    bench,
    browse,
    cypher,
    demo,
    doctor,
    editors,
    exchange,
    memories,
    recall,
    reindex,
    remember,
    serve,
    sparql,
    sync,
    token,
    ui,
    upkeep,
)
from hitherto.cli.encoding import decoding_arguments, write_utf8
from hitherto.cli.terminal import inert
from hitherto.model.errors import HithertoError

COMMANDS = (
    remember.remember,
    recall.recall,
    recall.context,
    recall.compare,
    browse.neighbors,
    browse.entities,
    browse.history,
    browse.stats,
    memories.sessions,
    memories.rules,
    memories.traces,
    memories.audit,
    memories.duplicates,
    memories.feedback,
    cypher.cypher,
    sparql.sparql,
    upkeep.merge,
    upkeep.unmerge,
    upkeep.forget,
    reindex.reindex,
    exchange.import_,
    exchange.export,
    demo.demo,
    bench.bench,
    sync.sync,
    serve.serve,
    ui.ui,
    editors.install,
    editors.hook,
    doctor.doctor,
)

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
)
for command in COMMANDS:
    app.command(command.__name__.removesuffix("_"))(decoding_arguments(command))
app.add_typer(token.commands, name="token")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"hitherto {version('hitherto')}")
        raise typer.Exit


@app.callback(epilog="New here? Run `hitherto demo`.")
def _hitherto(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A graph memory for AI agents that knows what is still true."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    write_utf8()
    # Typer gets the arguments from us, as on Windows it would expand the "?" and "$" in a sentence.
    given = sys.argv[1:] if arguments is None else arguments
    try:
        return app(given or ["--help"], prog_name="hitherto", standalone_mode=False) or 0
    except HithertoError as error:
        return _fail(str(error), 1)
    except typer.TyperException as error:
        # To an editor, a hook's status 2 means that the user's prompt must be blocked.
        return _fail(error.format_message(), 0 if given[0] == "hook" else error.exit_code)


def _fail(message: str, status: int) -> int:
    print(f"hitherto: {inert(message)}", file=sys.stderr)
    return status
