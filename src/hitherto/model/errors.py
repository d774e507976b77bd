"""The failures that a caller can expect. Each message names the cause and the way out."""


class HithertoError(Exception):
    """The base of every expected failure."""


class InputError(HithertoError, ValueError):
    """An argument can't be used as given. Nothing was changed."""


class NotFoundError(HithertoError, LookupError):
    """No entity, memory or fact goes by the given name or id."""


class StoreError(HithertoError):
    """The store can't be opened, read or written."""


class ModelError(HithertoError):
    """A language model can't be fetched or loaded, or doesn't fit the store."""


class QueryError(HithertoError):
    """A Cypher or SPARQL query is malformed, refused or past a limit. Nothing was changed."""
