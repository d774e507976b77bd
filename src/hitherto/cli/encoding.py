"""Text comes in and goes out as UTF-8, whatever the locale says.

A locale that names another encoding is far more often left unset, in a container or an editor's
subprocess, than chosen. It is believed only for bytes that can't be UTF-8.
"""

import codecs
import io
import locale
import os
import sys
from collections.abc import Callable
from functools import wraps

from hitherto.model.errors import InputError

_MOST_BYTES = 64 << 20


def write_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def decoding_arguments(command: Callable[..., None]) -> Callable[..., None]:
    """Wrap a command so that it gets its text as typed. A path must keep the file system's spelling."""

    @wraps(command)
    def run(**arguments: object) -> None:
        command(**{name: value if name == "db" else _as_typed(value) for name, value in arguments.items()})

    return run


def _as_typed(value: object) -> object:
    if isinstance(value, list):
        return [_as_typed(item) for item in value]
    try:
        return os.fsencode(value).decode("utf-8") if isinstance(value, str) else value
    except UnicodeError:
        return value


def read_stdin() -> str:
    """All of standard input, without the newline that ends its last line."""
    data = sys.stdin.buffer.read(_MOST_BYTES + 1) if sys.stdin else b""
    if len(data) > _MOST_BYTES:
        raise InputError(f"Standard input holds more than {_MOST_BYTES >> 20} MB. Remember it in parts.")
    # Windows PowerShell writes its files in UTF-16.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16" if wide else "utf-8-sig", locale.getencoding()):
        try:
            return data.decode(encoding).removesuffix("\n").removesuffix("\r")
        except UnicodeError:
            continue
    raise InputError("Standard input is not UTF-8 text. Convert it first. Nothing was changed.")
