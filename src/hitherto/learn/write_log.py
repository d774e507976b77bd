"""One structured log line for each write. It holds ids and counts, and never anyone's words."""

import json
import logging
from dataclasses import fields
from typing import Any, TypeVar

from hitherto.model.results.core import Result

R = TypeVar("R", bound=Result)

_LOG = logging.getLogger("hitherto.writes")


def logged(write: str, user: str, result: R) -> R:
    if _LOG.isEnabledFor(logging.INFO):
        line: dict[str, Any] = {"write": write, "user": user}
        for field in fields(result):  # type: ignore[arg-type]
            value = getattr(result, field.name)
            if isinstance(value, list):
                line[field.name] = len(value)
            elif isinstance(value, int | float) or field.name == "id":
                line[field.name] = value
        _LOG.info("%s", json.dumps(line), extra={"hitherto": line})
    return result
