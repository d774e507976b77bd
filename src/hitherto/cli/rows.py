"""What the `cypher` and `sparql` commands share: their options, and rows as a table, JSON or CSV."""

import csv
import io
import json
import sys
from typing import Annotated, Any

import typer

from hitherto.cli.encoding import read_stdin
from hitherto.cli.options import option
from hitherto.cli.terminal import Cell, inert, print_json, print_text, show
from hitherto.model.errors import InputError
from hitherto.model.queries import Rows

Query = Annotated[
    str | None,
    typer.Argument(help="The query, or - to read it from standard input. Without one, the schema."),
]
Write = Annotated[bool, typer.Option("--write", help="Let the query change the memory.")]
AsOf = Annotated[str | None, option("TIME", "Query what was true then.")]
KnownAt = Annotated[str | None, option("TIME", "Query what the memory believed then.")]
Timeout = Annotated[float, option("SECONDS", "Stop the query after this long.")]
Csv = Annotated[bool, typer.Option("--csv", help="Print the rows as CSV.")]

# A spreadsheet runs a cell that starts with one of these, also after blanks and in their full-width forms.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def query_text(argument: str) -> str:
    return read_stdin() if argument == "-" else argument


def check_format(as_json: bool, as_csv: bool) -> None:
    """Call this before the query runs, so that a write is not followed by a usage error."""
    if as_json and as_csv:
        raise InputError("Choose one of --json and --csv.")


def print_rows(result: Rows, as_json: bool, as_csv: bool) -> None:
    plain = result.to_dict()
    if as_json:
        return print_json(plain)
    if result.columns and as_csv:
        print_text(_csv([result.columns, *plain["rows"]]))
    elif result.columns:
        header = [Cell(column, "bold") for column in result.columns]
        show([[header, *([Cell(_text(value)) for value in row] for row in plain["rows"])]])
    if result.note:
        print(inert(result.note), file=sys.stderr)
    return None


def _text(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _csv(rows: list[list[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().removesuffix("\n")


def _cell(value: Any) -> str:
    """Text that looks like a formula gets the apostrophe by which a spreadsheet knows it for text."""
    if isinstance(value, str) and (value.lstrip().startswith(_FORMULA_SIGNS) or value.startswith("\t")):
        return f"'{value}"
    return _text(value)
