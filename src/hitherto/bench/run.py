"""Put every question to every method, under the same conditions."""

import hashlib
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from hitherto.bench import grading
from hitherto.bench.suite import Question, Suite, World
from hitherto.language.models.encoder import Encoder, default_encoder
from hitherto.language.reader.network import default_network
from hitherto.language.text.passages import token_count
from hitherto.memory import Memory
from hitherto.memory.arguments.ontology import read_ontology
from hitherto.model.errors import InputError, ModelError
from hitherto.model.protocols import Embedder
from hitherto.model.results.core import Recollection
from hitherto.model.time import View
from hitherto.recall.recall import Recaller
from hitherto.store import Store, open_store
from hitherto.store.location import Location

METHODS = ("keyword", "vector", "hybrid", "graph", "text", "auto")
"""Those of `recall`, and "text", which is the built-in reader without the graph."""

_ANSWERING = ("graph", "text", "auto")
_WITH_VECTORS = ("vector", "hybrid", "text", "auto")
_BATCH = 100
_USER = "default"


@dataclass(frozen=True, slots=True)
class Outcome:
    world: str
    question: Question
    method: str
    scores: Mapping[str, float]
    answers: list[str]
    path: list[str]
    missing: list[str]
    """The evidence that was not returned."""
    seconds: float
    tokens: int


@dataclass(frozen=True, slots=True)
class Setup:
    methods: Sequence[str]
    k: int
    db: Location
    """With `user`, the store for questions that bring no memories."""
    user: str
    keep: Path | None
    """A folder in which the stores that are built stay, for later runs."""
    ontology: Path | None = None
    embedder: Embedder | None = None
    """In place of the built-in one."""
    reader: Callable[[Question, Sequence[Recollection]], list[str]] | None = None


def run(suite: Suite, setup: Setup, progress: Callable[[str], object]) -> Iterator[Outcome]:
    # An encoder remembers recent texts, so on a shared one only the first method would pay for a question.
    embedders = {method: setup.embedder or Encoder() for method in setup.methods}
    for world in suite.worlds:
        with TemporaryDirectory(prefix="hitherto-bench-") as scratch:
            if world.memories is None:
                path, user, ids = _own_store(setup.db), setup.user, []
            else:
                chosen = setup.embedder or default_encoder()
                embedder = chosen if _needs_vectors(world, setup.methods) else _NoVectors()
                path, user = (
                    (setup.keep or Path(scratch)).absolute() / _file_name(world, embedder, setup.ontology),
                    _USER,
                )
                ids = _load(world, path, embedder, setup.ontology, progress)
            # Unlike a Memory, a Recaller never takes up pending work, so the store stays as it is.
            with closing(open_store(path)) as store:
                _check_not_empty(store, path, user)
                for method in setup.methods:
                    recaller = Recaller(store, user, embedders[method])
                    _warm_up(recaller, method, world)
                    for place, question in enumerate(world.questions, 1):
                        progress(f"{world.name}: {method}, question {place:,} of {len(world.questions):,}")
                        yield _ask(recaller, world, ids, question, method, setup)


def _needs_vectors(world: World, methods: Sequence[str]) -> bool:
    """To check a path that was read from text, "graph" searches by meaning too."""
    has_text = any(memory.get("text") for memory in world.memories or ())
    return any(method in _WITH_VECTORS or (method == "graph" and has_text) for method in methods)


def _own_store(db: Location) -> Location:
    if db is None or (isinstance(db, Path) and not (db.is_file() and db.stat().st_size)):
        raise InputError(
            f"These questions need a store to ask, and there is none at {db}. Name it with --db."
        )
    return db


def _check_not_empty(store: Store, path: Location, user: str) -> None:
    with store.read(user) as graph:
        if not graph.transaction.revision:
            raise InputError(f"{path} holds nothing for the user {user!r}. Name another with --user.")


def _file_name(world: World, embedder: Embedder, ontology: Path | None) -> str:
    loaded = (embedder.name, world.memories, *([read_ontology(ontology).dump()] if ontology else []))
    return f"{hashlib.sha256(ascii(loaded).encode()).hexdigest()[:16]}.db"


def _load(
    world: World, path: Path, embedder: Embedder, ontology: Path | None, progress: Callable[[str], object]
) -> list[str]:
    """The keys make a second load into a kept store a mere look-up."""
    items = [{"key": str(place), **item} for place, item in enumerate(world.memories or ())]
    ids: list[str] = []
    with Memory(path, user=_USER, ontology=ontology, embedder=embedder) as memory:
        for start in range(0, len(items), _BATCH):
            progress(f"{world.name}: remembering {start:,} of {len(items):,}")
            ids += [remembered.id for remembered in memory.remember_many(items[start : start + _BATCH])]
    return ids


def _warm_up(recaller: Recaller, method: str, world: World) -> None:
    """Load the models and the index off the clock, and refuse to score a fallback under another's name."""
    if method in _ANSWERING:  # The first question may not need the reader.
        default_network().length("")
    # Only a question that finds something loads everything. It is altered, or the encoder would remember it.
    question = f"So, {world.questions[0].text}" if world.questions else "Who is ready?"
    if note := recaller.recall(question, method=method).note:
        raise ModelError(f"The {method} method can't be measured. {note}")


def _ask(
    recaller: Recaller, world: World, ids: list[str], question: Question, method: str, setup: Setup
) -> Outcome:
    started = time.perf_counter()
    recalled = recaller.recall(question.text, method=method, k=setup.k, view=View(question.as_of))
    seconds = time.perf_counter() - started

    scores = grading.retrieval(question, recalled.memories, ids)
    if method in _ANSWERING:
        scores |= grading.answering(question, recalled.answers)
    if setup.reader and question.answers is not None:
        scores |= grading.reading(question, setup.reader(question, recalled.memories))
    missing = [
        each if isinstance(each, str) else (world.memories or ())[each].get("text", "")
        for each in grading.missing(question, recalled.memories, ids)
    ]
    returned = (*recalled.answers, *recalled.path, *(memory.text for memory in recalled.memories))
    tokens = sum(map(token_count, returned))
    return Outcome(
        world.name, question, method, scores, recalled.answers, recalled.path, missing, seconds, tokens
    )


class _NoVectors:
    """Spares a load the encoder's time when no method will search by meaning."""

    name = "none"
    dimensions = 1

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        return [[0.0] for _ in texts]
