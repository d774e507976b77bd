"""A graph memory for AI agents that knows what is still true.

The names exported here are the library's public interface. Every module below this one is private.
"""

from typing import TYPE_CHECKING

from hitherto.model.errors import HithertoError, InputError, ModelError, NotFoundError, QueryError, StoreError
from hitherto.model.protocols import Embedder, Extractor
from hitherto.model.queries import Rows
from hitherto.model.results.browsing import Entities, Event, History, ListedEntity, Neighbors, Stats
from hitherto.model.results.core import Recalled, Recollection, Remembered, Statement
from hitherto.model.results.exchange import Exported, Imported, Skipped
from hitherto.model.results.knowledge import Central, Duplicate, Evidence, Feedback, Preference, Profile, Rule
from hitherto.model.results.reasoning import Audit, Change, Step, ToolCall, ToolStats, Trace
from hitherto.model.results.sessions import Conversation, Message, Session
from hitherto.model.results.upkeep import Candidate, Forgotten, Merged

if TYPE_CHECKING:
    from hitherto.memory import AsyncMemory, Memory
else:

    def __getattr__(name):
        # Every command imports this package, and `--help` should not wait for the engine to load.
        if name not in ("Memory", "AsyncMemory"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from hitherto import memory

        return getattr(memory, name)


__all__ = [
    "AsyncMemory",
    "Audit",
    "Candidate",
    "Central",
    "Change",
    "Conversation",
    "Duplicate",
    "Embedder",
    "Entities",
    "Event",
    "Evidence",
    "Exported",
    "Extractor",
    "Feedback",
    "Forgotten",
    "History",
    "HithertoError",
    "Imported",
    "InputError",
    "ListedEntity",
    "Memory",
    "Merged",
    "Message",
    "ModelError",
    "Neighbors",
    "NotFoundError",
    "Preference",
    "Profile",
    "QueryError",
    "Recalled",
    "Recollection",
    "Remembered",
    "Rows",
    "Rule",
    "Session",
    "Skipped",
    "Statement",
    "Stats",
    "Step",
    "StoreError",
    "ToolCall",
    "ToolStats",
    "Trace",
]
