"""The library's calls that the server offers. A name in one of these lists is a route: POST /v1/NAME.

Its arguments, result and description are taken from the method. A dot in a name is a slash in the route.
"""

import inspect
from collections.abc import Callable, Mapping
from functools import cache, reduce
from typing import Any, get_type_hints

from hitherto.memory.tenant import Tenant

READS = (
    "recall",
    "context",
    "compare",
    "neighbors",
    "entities",
    "history",
    "stats",
)
"""What a read-only token may call, unless it passes `write`."""

WRITES = (
    "remember",
    "remember_many",
    "merge",
    "unmerge",
    "forget",
)


def writes(name: str, arguments: Mapping[str, Any]) -> bool:
    """Whatever is not known to read is taken to write."""
    return name not in (*READS, "subgraph") or bool(arguments.get("write"))


@cache
def method(name: str) -> Callable[..., Any]:
    found: Any = reduce(_member, name.split("."), Tenant)
    return found  # type: ignore[no-any-return]


def _member(owner: Any, name: str) -> Any:
    """A method, or the class of what a property gives."""
    member = getattr(owner, name)
    getter = getattr(member, "fget", None) or getattr(member, "func", None)
    return get_type_hints(getter)["return"] if getter else member


@cache
def signature(name: str) -> inspect.Signature:
    """Without `self`."""
    whole = inspect.signature(method(name), eval_str=True)
    return whole.replace(parameters=list(whole.parameters.values())[1:])
