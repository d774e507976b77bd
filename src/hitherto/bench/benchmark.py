"""A whole benchmark: read it, run it, sum it up."""

from collections.abc import Callable, Sequence
from pathlib import Path

from hitherto.bench.formats import BUILT_IN, read
from hitherto.bench.report import Report, report
from hitherto.bench.run import METHODS, Setup, run
from hitherto.memory import checks, parts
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
    db: str | None = None,
    user: str = "default",
    progress: Callable[[str], object] = lambda _: None,
) -> Report:
    chosen = [checks.choice(method, "method", METHODS) for method in dict.fromkeys(methods or METHODS)]
    suite = read(path or BUILT_IN)
    if limit is not None:
        suite = suite.sampled(checks.positive(limit, "limit"))
    if ontology and any(world.memories is None for world in suite.worlds):
        raise InputError("--ontology would change your store. The questions use the one that it already has.")
    k = suite.k if k is None else checks.positive(k, "k")
    setup = Setup(chosen, k, parts.store_location(db), checks.name(user, "user"), keep, ontology)
    return report(suite, k, list(run(suite, setup, progress)), with_misses=misses)
