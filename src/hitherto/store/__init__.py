"""The only SQL: the schema, its migrations and the back ends. No other layer knows which one is in use."""

from hitherto.store.opening import open_store
from hitherto.store.protocol import Store

__all__ = ["Store", "open_store"]
