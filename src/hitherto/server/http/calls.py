"""The library's calls that the server offers. A name in one of these lists is a route: POST /v1/NAME.

Its arguments, result and description are taken from the method. A dot in a name is a slash in the route.
"""

import inspect
from collections.abc import Mapping
from functools import cache
from typing import Any

from hitherto.memory.long_term import LongTerm
from hitherto.memory.reasoning import Reasoning
from hitherto.memory.short_term import ShortTerm
from hitherto.server.explorer.calls import Explorer
from hitherto.server.http.tenant import Tenant

_PARTS = {
    "": Tenant,
    "short_term": ShortTerm,
    "long_term": LongTerm,
    "reasoning": Reasoning,
    "explorer": Explorer,
}


def _of(part: str, *names: str) -> list[str]:
    return [f"{part}.{name}" for name in names]


READS = (
    *("recall", "context", "compare", "neighbors", "entities", "history", "stats", "cypher", "sparql"),
    *_of("short_term", "get_conversation", "search_messages", "get_session", "list_sessions"),
    *_of("long_term", "get_entity_by_name", "get_related_entities", "search_entities", "get_provenance"),
    *_of("long_term", "search_preferences", "list_rules", "find_duplicates"),
    *_of("long_term", "get_central_entities", "get_communities", "get_path"),
    *_of("reasoning", "get_trace_with_steps", "list_traces", "get_similar_traces", "get_tool_stats", "audit"),
)
"""What a read-only token may call, unless it passes `write`."""

WRITES = (
    *("remember", "remember_many", "merge", "unmerge", "feedback", "forget"),
    *_of("short_term", "add_message", "update_session", "delete_message", "clear_session"),
    *_of("long_term", "add_entity", "add_fact", "add_relationship", "add_preference", "add_rule"),
    *_of("reasoning", "start_trace", "add_step", "record_tool_call", "complete_trace", "record_trace"),
)

# Not under /v1, and not public.
EXPLORER_READS = _of("explorer", "overview", "scene", "evidence", "entity", "find")
EXPLORER_WRITES = _of("explorer", "correct")


def writes(name: str, arguments: Mapping[str, Any]) -> bool:
    """Whatever is not known to read is taken to write."""
    reads = (*READS, *EXPLORER_READS, "subgraph", "export", "sparql_document")
    return name not in reads or bool(arguments.get("write"))


def method(name: str) -> Any:
    part, _, call = name.rpartition(".")
    return getattr(_PARTS[part], call)


@cache
def signature(name: str) -> inspect.Signature:
    """Without `self`."""
    whole = inspect.signature(method(name), eval_str=True)
    return whole.replace(parameters=list(whole.parameters.values())[1:])
