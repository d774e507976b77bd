"""The store, embedder and extractor that a `Memory`'s arguments stand for."""

import os
import re
from pathlib import Path

from platformdirs import user_data_path

from hitherto.language.lexicon.relations import Lexicon
from hitherto.language.models.encoder import default_encoder
from hitherto.learn.remember import OwnExtractor
from hitherto.memory.arguments import checks
from hitherto.memory.arguments.notes import given_facts
from hitherto.model.errors import InputError, StoreError
from hitherto.model.graph import Node
from hitherto.model.notes import GivenFact
from hitherto.model.protocols import Embedder, Extractor
from hitherto.store.location import Location, PostgresUrl

BUILT_IN = "builtin"
LLM = "llm"
_IN_MEMORY = ":memory:"
# Also a URL that `Path` has robbed of a slash, and libpq's other form. Neither may become a file's name.
_URL = re.compile(r"\s*(?:postgres(?:ql)?:/|([a-z][a-z0-9+.-]+)://|(?:.*\s)?password\s*=)", re.IGNORECASE)


def store_location(db: str | os.PathLike[str] | None) -> Location:
    """The store's file or database, or None for a store that lives only in this process."""
    if db is None:
        db = os.environ.get("HITHERTO_DB") or user_data_path("hitherto", appauthor=False) / "memory.db"
    if not isinstance(db, str | os.PathLike):
        raise checks.wrong_type(db, "db", "a path")
    if url := _URL.match(given := os.fsdecode(db)):
        if not url[1]:
            return PostgresUrl.parse(given)
        # The rest of the URL is left out of the message, as it may hold a password.
        raise StoreError(f"{url[1]}:// stores are not supported. Give a file's path or a postgresql:// URL.")
    if not given.strip() or "\0" in given:
        raise InputError(f'`db` must be a path or "{_IN_MEMORY}", not {given!r:.60}.')
    # Absolute, because connections are opened as they are needed, and the process may change its folder.
    return None if given == _IN_MEMORY else Path(os.path.expanduser(given)).absolute()  # noqa: PTH111


def embedder(given: str | Embedder | None) -> Embedder:
    built_in = default_encoder()
    if given is None:
        given = os.environ.get("HITHERTO_EMBEDDER") or BUILT_IN
    if given in (BUILT_IN, built_in.name):
        return built_in
    if isinstance(given, str):
        from hitherto.language.models import embedders

        return embedders.named(given)
    if not isinstance(given, Embedder):
        raise checks.wrong_type(given, "embedder", "a name, or an object with name, dimensions and embed()")
    checks.name(given.name, "embedder.name")
    checks.positive(given.dimensions, "embedder.dimensions")
    return given


def extractor(given: str | Extractor | None) -> OwnExtractor | None:
    """The caller's extractor with its facts checked like any others, or None for the built-in one."""
    if given is None or given == BUILT_IN:
        return None
    if given == LLM:
        return _llm_extractor()
    if isinstance(given, str):
        raise InputError(
            f'No extractor is called {given!r:.60}. Give "{BUILT_IN}", "{LLM}", or an object of your own.'
        )
    if not isinstance(given, Extractor):
        raise checks.wrong_type(given, "extractor", "a name, or an object with name and extract()")

    def read(message: Node, _: Lexicon) -> tuple[list[GivenFact], list[str]]:
        facts = given.extract(message.text or "", speaker=message.speaker, at=message.local_at)
        return given_facts(facts), []

    return OwnExtractor(checks.name(given.name, "extractor.name"), read)


def _llm_extractor() -> OwnExtractor:
    from hitherto.language.extraction.llm import LlmExtractor

    llm = LlmExtractor()

    def read(message: Node, lexicon: Lexicon) -> tuple[list[GivenFact], list[str]]:
        facts, remarks = llm.read(message, lexicon)
        return given_facts(facts), remarks

    return OwnExtractor(llm.name, read)
