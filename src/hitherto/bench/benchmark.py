"""A whole benchmark: read it, run it, sum it up."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from hitherto.bench.formats import built_in, read
from hitherto.bench.grading import READING
from hitherto.bench.report import Report, report
from hitherto.bench.run import METHODS, Setup, run
from hitherto.bench.suite import Suite
from hitherto.language.models.encoder import default_encoder
from hitherto.memory import components
from hitherto.memory.arguments import checks
from hitherto.model.errors import InputError


def benchmark(
    path: Path | None = None,
    *,
    methods: Sequence[str] = (),
    k: int | None = None,
    limit: int | None = None,
    misses: bool = False,
    keep: Path | None = None,
    ontology: Path | None = None,
    embedder: str | None = None,
    reader: bool = False,
    db: str | None = None,
    user: str = "default",
    progress: Callable[[str], object] = lambda _: None,
) -> Report:
    chosen = [checks.choice(method, "method", METHODS) for method in dict.fromkeys(methods or METHODS)]
    suite = read(path) if path else built_in()
    if limit is not None:
        suite = suite.sampled(checks.positive(limit, "limit"))
    if ontology and any(world.memories is None for world in suite.worlds):
        raise InputError("--ontology would change your store. The questions use the one that it already has.")
    k = suite.k if k is None else checks.positive(k, "k")
    setup = Setup(chosen, k, components.store_location(db), checks.name(user, "user"), keep, ontology)
    if (named := components.embedder(embedder)) is not default_encoder():
        setup = replace(setup, embedder=named)
    if reader:
        suite, setup = _with_a_reader(suite, setup)
    return report(suite, k, list(run(suite, setup, progress)), with_misses=misses)


def _with_a_reader(suite: Suite, setup: Setup) -> tuple[Suite, Setup]:
    from hitherto.bench import reader
    from hitherto.language.models import llm

    if all(question.answers is None for world in suite.worlds for question in world.questions):
        raise InputError(
            f"{suite.name} has no answers that can be graded by their values, so --reader can't score."
        )
    reading = partial(reader.read, llm.configured())
    return replace(suite, measures=(*suite.measures, *READING)), replace(setup, reader=reading)
