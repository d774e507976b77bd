"""`hitherto token`: create, list and revoke the HTTP server's bearer tokens."""

import sys
from typing import Annotated

import typer

from hitherto.cli.encoding import decoding_arguments
from hitherto.cli.options import DEFAULT_USER, Db, Json, User, opened_store, option
from hitherto.cli.terminal import Cell, Row, inert, print_json, print_text, show
from hitherto.model.access import Token
from hitherto.model.errors import InputError

commands = typer.Typer(help="Create, list and revoke the HTTP server's tokens.", invoke_without_command=True)


@commands.callback()
def _help_without_a_command(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


@commands.command("create")
@decoding_arguments
def create(
    name: Annotated[str | None, option("TEXT", "What it is for, to know it by in the list.")] = None,
    read_only: Annotated[bool, typer.Option("--read-only", help="It can't change the memory.")] = False,
    speaker: Annotated[str | None, option("NAME", "A teammate: all it stores is said by them.")] = None,
    application: Annotated[
        bool, typer.Option("--application", help="It acts for any user that a request names.")
    ] = False,
    expires_at: Annotated[str | None, option("TIME", "When it stops working.")] = None,
    db: Db = None,
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Make a token and print it, this once."""
    from hitherto.server.http import tokens

    if application and user != DEFAULT_USER:
        raise InputError("An application's token acts for any user, so leave out --user and HITHERTO_USER.")
    with opened_store(db) as store:
        holder = None if application else user
        secret, token = tokens.create(
            store, holder, name=name, speaker=speaker, read_only=read_only, expires_at=expires_at
        )
    if as_json:
        print_json({"token": secret, **token.to_dict()})
    else:
        print(inert(f"Token {token.id}: {_rights(token)}. It won't be shown again."), file=sys.stderr)
        print_text(secret)


@commands.command("list")
def list_all(db: Db = None, as_json: Json = False) -> None:
    """List every user's tokens, without their secrets."""
    from hitherto.server.http import tokens

    with opened_store(db) as store:
        listed = tokens.listed(store)
    if as_json:
        print_json({"tokens": [token.to_dict() for token in listed]})
    else:
        show([list(map(_row, listed)) or [[Cell("There are no tokens. Run `hitherto token create`.")]]])


@commands.command("revoke")
def revoke(
    id: Annotated[str, typer.Argument(help="The token's id, or the token itself.")],
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Stop a token from working, on every server at once."""
    from hitherto.server.http import tokens

    with opened_store(db) as store:
        token = tokens.revoke(store, id)
    if as_json:
        print_json(token.to_dict())
    else:
        show([[[Cell("revoked", "red"), *_row(token)]]])


def _row(token: Token) -> Row:
    made = Cell(token.created_at.date().isoformat(), "dim")
    return [Cell(token.id, "bold"), made, Cell(token.name or ""), Cell(_rights(token))]


def _rights(token: Token) -> str:
    rights = [
        "read-only" if token.read_only else "read-write",
        f"for the user {token.user}" if token.user else "for any user",
        token.speaker and f"speaking as {token.speaker}",
        f"until {token.expires_at:%Y-%m-%d %H:%M} UTC" if token.expires_at else None,
    ]
    return ", ".join(filter(None, rights))
