"""Text and JSON from files as editors and spreadsheets save them."""

import io
import json
import re
from pathlib import Path
from typing import Any

from hitherto.exchange.decoding import encoding_of
from hitherto.model.errors import InputError

_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_NOT_SPACE = re.compile(r"\S")


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}.") from None
    try:
        encoding = encoding_of(io.BytesIO(data), None)
        text = data.decode(encoding.name, encoding.errors)
    except (InputError, UnicodeDecodeError):
        text = None
    if text is None or "\0" in text:
        raise InputError(f"{path} is not text in UTF-8. Save it as CSV UTF-8 or as JSON.")
    # A model that writes questions puts them in a code fence.
    return _FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def read_json(path: Path) -> Any:
    """The file's one value, or a list of its values if it is JSON Lines."""
    text, decoder = read_text(path), json.JSONDecoder()
    values, end = [], 0
    try:
        while start := _NOT_SPACE.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise InputError(f"{path} is not valid JSON at line {error.lineno}: {error.msg}.") from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply to be a benchmark.") from None
    return values[0] if len(values) == 1 else values
