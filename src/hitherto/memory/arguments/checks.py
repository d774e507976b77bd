"""Checks on single arguments. Each returns the value to use, or raises `InputError` naming the argument."""

import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from numbers import Integral, Real
from typing import Any, TypeVar

from hitherto.model.errors import InputError
from hitherto.model.queries import Limits
from hitherto.model.text import UNSTORABLE
from hitherto.model.time import When, optional_moment

T = TypeVar("T")

LONGEST_TEXT = 10_000_000
LONGEST_QUERY = 100_000
LONGEST_NAME = 1_000
LONGEST_JSON = 1_000_000
DEEPEST_JSON = 64


def string(value: object, argument: str, longest: int) -> str:
    """A string that can be stored as it is. It may be blank."""
    if not isinstance(value, str):
        raise wrong_type(value, argument, "a string")
    if len(value) > longest:
        raise InputError(f"`{argument}` has {len(value):,} characters, and the limit is {longest:,}.")
    if found := UNSTORABLE.search(value):
        what = "a NUL character" if found[0] == "\0" else "a lone surrogate"
        raise InputError(
            f"`{argument}` holds {what} at position {found.start():,}. "
            "It may be binary data, or text that was read in the wrong encoding."
        )
    return value


def filled(value: object, argument: str, longest: int) -> str:
    if not (text := string(value, argument, longest)).strip():
        raise InputError(f"`{argument}` is empty.")
    return text


def query(value: object) -> str:
    return filled(value, "query", LONGEST_QUERY)


def name(value: object, argument: str) -> str:
    """In bytes, because two names must fit in one entry of a PostgreSQL index."""
    text = filled(value, argument, LONGEST_NAME)
    if (size := len(text.encode())) > LONGEST_NAME:
        raise InputError(f"`{argument}` takes {size:,} bytes, and the limit is {LONGEST_NAME:,} bytes.")
    return text


def optional_name(value: object, argument: str) -> str | None:
    return None if value is None else name(value, argument)


def names(value: object, argument: str) -> tuple[str, ...]:
    """Several names. A bare string is one name, not a run of letters."""
    listed = [value] if isinstance(value, str) else several(value, argument, "a name or a list of names")
    return tuple(name(each, argument) for each in listed)


def several(value: object, argument: str, expected: str) -> Iterable[object]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise wrong_type(value, argument, expected)
    return value


def each(values: Iterable[object], argument: str, check: Callable[[object], T]) -> list[T]:
    """Check each value of a list, and name a bad one by its index."""
    checked = []
    for index, value in enumerate(values):
        try:
            checked.append(check(value))
        except InputError as error:
            raise InputError(f"{argument}[{index}]: {error}") from None
    return checked


def choice(value: object, argument: str, among: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in among:
        raise InputError(f"`{argument}` must be {', '.join(among[:-1])} or {among[-1]}, not {value!r:.60}.")
    return value


def flag(value: object, argument: str) -> bool:
    """Strictly a bool: the string "false" is true, and must not forget everything."""
    if not isinstance(value, bool):
        raise wrong_type(value, argument, "true or false")
    return value


def positive(value: object, argument: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise InputError(f"`{argument}` must be a whole number from 1 up, not {value!r:.60}.")
    return int(value)


def real(value: Real) -> float:
    try:
        return float(value)
    except OverflowError:
        return math.inf


def confidence(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= real(value) <= 1:
        raise InputError(f"`confidence` must be a number from 0 to 1, not {value!r:.60}.")
    return float(value)


def prose(value: object, argument: str) -> str | None:
    """Optional text that is kept in a node's metadata."""
    return None if value is None else string(value, argument, LONGEST_JSON)


def optional_flag(value: object, argument: str) -> bool | None:
    return None if value is None else flag(value, argument)


def page(limit: object, offset: object) -> slice:
    if isinstance(offset, bool) or not isinstance(offset, Integral) or int(offset) < 0:
        raise InputError(f"`offset` must be a whole number from 0 up, not {offset!r:.60}.")
    return slice(int(offset), int(offset) + positive(limit, "limit"))


def interval(
    start: When | None, end: When | None, arguments: tuple[str, str] = ("since", "until")
) -> tuple[datetime | None, datetime | None]:
    first, last = optional_moment(start, arguments[0]), optional_moment(end, arguments[1])
    if first and last and last < first:
        raise InputError(f"`{arguments[1]}` ({end}) is earlier than `{arguments[0]}` ({start}).")
    return first, last


def json_object(value: object, argument: str) -> dict[str, Any]:
    """A copy of a mapping, as it will come back from the store."""
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise wrong_type(value, argument, "a dict")
    copy: dict[str, Any] = json.loads(json_text(dict(value), argument))
    return copy


def json_text(value: object, argument: str) -> str:
    _check_json(value, argument, DEEPEST_JSON)
    try:
        return string(json.dumps(value, ensure_ascii=False, allow_nan=False), argument, LONGEST_JSON)
    except InputError:
        raise
    except (TypeError, ValueError) as error:
        raise InputError(f"`{argument}` must hold only JSON values: {error}.") from None


def _check_json(value: object, argument: str, depth: int) -> None:
    """Refuse what `json.dumps` would alter in silence, or let through for the store to trip on."""
    if depth < 0:
        raise InputError(f"`{argument}` is nested more than {DEEPEST_JSON} deep, or holds itself.")
    if isinstance(value, str):
        string(value, argument, LONGEST_JSON)
    elif isinstance(value, dict):
        for key, item in value.items():
            if not isinstance(key, str):
                raise InputError(f"The keys in `{argument}` must be strings, not {key!r:.60}.")
            _check_json([key, item], argument, depth)
    elif isinstance(value, list | tuple):
        for item in value:
            _check_json(item, argument, depth - 1)


def known_keys(given: Mapping[Any, Any], allowed: Sequence[str]) -> None:
    if unknown := [key for key in given if key not in allowed]:
        raise InputError(f"The key {unknown[0]!r:.60} is unknown. The keys are {', '.join(allowed)}.")


def wrong_type(value: object, argument: str, expected: str) -> InputError:
    found = "None" if value is None else type(value).__name__
    return InputError(f"`{argument}` must be {expected}, not {found}.")


def limits(timeout: object) -> Limits:
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not 0 < timeout <= 86_400:
        raise InputError(f"`timeout` must be a number of seconds, up to a day, not {timeout!r:.60}.")
    return Limits(seconds=timeout)
