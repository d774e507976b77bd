"""How names are spelled for the engine.

The engine gives `id`, `name`, `title`, `type` and others a meaning of its own, and invents a value where a
node has none. So every label, type and key gets a prefix, and whatever lacks it is the engine's or ours.
"""

import re
from collections.abc import Mapping
from typing import Any

PREFIX = "_ "
"""The blank makes the engine keep the backticks, which it drops from other odd names within a pattern."""

NODE = "Node"
"""The engine's first label is permanent, and its indexes hang on it. So all nodes have this one."""

VECTORS = "title"
"""The engine keeps vectors under the name of a column, and every node has this one."""

HAS_VECTORS = "has_vectors"
"""A parameter. Asking for a vector is an error until the engine holds one."""

FAILURE = "hitherto: "
"""Marks an error that a rewritten query raises on purpose."""

# The parts of a time keep their names, since the engine must know them in `d.year` and `date({year: 2026})`.
TIME_KEYS = frozenset(
    """year quarter month week weekYear day ordinalDay dayOfWeek dayOfQuarter hour minute second millisecond
    microsecond nanosecond timezone offset offsetMinutes offsetSeconds epochSeconds epochMillis date time
    datetime years quarters months weeks days hours minutes seconds milliseconds microseconds nanoseconds
    quartersOfYear monthsOfYear monthsOfQuarter daysOfWeek minutesOfHour secondsOfMinute millisecondsOfSecond
    microsecondsOfSecond nanosecondsOfSecond""".split()  # noqa: SIM905
)


def label(name: str) -> str:
    """A label or a type, as it is written in a query."""
    return _quoted(PREFIX + name)


def key(name: str) -> str:
    """A property's name, as it is written in a query."""
    return _quoted(stored_key(name))


def stored_key(name: str) -> str:
    return name if name in TIME_KEYS else PREFIX + name


def variable(name: str) -> str:
    return "v_" + re.sub("[^A-Za-z0-9]", lambda found: f"_{ord(found[0]):x}_", name)


def stored(value: Any) -> Any:
    """A value for the engine. A map's keys are spelled as properties are, since `x.key` may read either."""
    if isinstance(value, list):
        return [stored(each) for each in value]
    if isinstance(value, dict):
        return {stored_key(name): stored(each) for name, each in value.items()}
    return value


def own_entries(stored: Mapping[str, Any]) -> dict[str, Any]:
    """The user's entries of a map, under the user's names."""
    return {
        name.removeprefix(PREFIX): value
        for name, value in stored.items()
        if name.startswith(PREFIX) or name in TIME_KEYS
    }


def plain_message(message: str) -> str:
    """An engine's error without our spellings, and without its excerpt from a query that nobody wrote."""
    if found := re.search(f"{FAILURE}([^|]*)", message):
        return found[1]
    if "Cannot SET node id" in message:
        return "A node can take all the properties only of a node from a pattern. Set them one by one."
    first = re.sub(r"^Cypher \w+ error(?: at line \d+, col \d+)?: ", "", message.partition("\n")[0])
    first = re.sub(r"\bv_(\w+)", lambda name: _variable_of(name[1]), first).replace(PREFIX, "")
    first = first.replace(f"'{NODE}_", "'")
    return f"The engine can't run this query: {first:.400}".rstrip(".") + "."


def _variable_of(spelled: str) -> str:
    return re.sub("_([0-9a-f]{2,5})_", lambda code: chr(int(code[1], 16)), spelled)


def _quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"
