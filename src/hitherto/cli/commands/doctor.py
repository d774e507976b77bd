"""`hitherto doctor`."""

from typing import Annotated

import typer

from hitherto.cli.options import Db, Embedder, Json
from hitherto.cli.terminal import Cell, Table, report
from hitherto.model.results.checkup import Checkup, Status

_STYLES = {Status.OK: "green", Status.REPAIRED: "yellow", Status.FAULT: "red"}


def doctor(
    context: typer.Context,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only check, and repair nothing.")] = False,
    embedder: Embedder = None,
    db: Db = None,
    user: Annotated[
        str | None,
        typer.Option(
            envvar="HITHERTO_USER", metavar="NAME", help="Whose indexes.", show_default="everyone's"
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Check the store, the models, the editors and their outbox, and repair the indexes."""
    from hitherto.agents.delivery import check_outboxes
    from hitherto.agents.editors.checkup import check_editors
    from hitherto.learn.maintenance.doctor import check_model, check_store
    from hitherto.memory import components
    from hitherto.memory.arguments import checks
    from hitherto.memory.checkup import check_networks

    location, chosen = components.store_location(db), components.embedder(embedder)
    user = checks.optional_name(user, "user")
    named = (source := context.get_parameter_source("db")) is not None and source.name == "COMMANDLINE"
    findings = [
        check_model(chosen),
        *check_networks(),
        *check_store(location, user, chosen, mend=not dry_run, expected=named),
        *check_editors(),
        *check_outboxes(),
    ]
    checkup = Checkup(all(each.status is not Status.FAULT for each in findings), findings)
    report(checkup, _view, as_json)
    raise typer.Exit(0 if checkup.ok else 1)


def _view(checkup: Checkup) -> list[Table]:
    return [
        [
            [Cell(each.status, _STYLES[each.status]), Cell(each.part, "bold"), Cell(each.note)]
            for each in checkup.findings
        ]
    ]
