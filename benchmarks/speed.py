"""hitherto, Mem0 and the floor side by side, on real text, with the same encoder and one thread each.

    python -m venv peer && peer/bin/pip install mem0ai==2.2.1 fastembed
    python benchmarks/speed.py locomo10.json 2wiki/ --mem0 peer/bin/python --stores /tmp/speed

Each path is a data set that `hitherto bench` reads. The large store holds the small one's memories ten times.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from statistics import median
from typing import Any

from hitherto.bench.formats import read
from hitherto.language.models.download import fetched
from hitherto.language.text.cues import is_question
from hitherto.language.text.segments import sentences

Item = dict[str, Any]
Times = dict[str, float]

_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
# The last three are read by fastembed alone.
_MODEL_FILES = (
    *("onnx/model_quantized.onnx", "tokenizer.json"),
    *("config.json", "tokenizer_config.json", "special_tokens_map.json"),
)
_SAMPLES, _BATCHES, _BATCH, _COLD_RUNS = 51, 3, 50, 3
_LARGER = 10


@dataclass(frozen=True)
class Workload:
    stored: list[Item]
    singles: list[Item]
    batches: list[list[Item]]
    queries: list[str]


def workload(paths: Sequence[Path], size: int) -> Workload:
    """The first data set gives the queries, and its last texts are held back to be the timed writes."""
    suites = [read(path) for path in paths]
    first, *others = ([item for world in suite.worlds for item in _items(world)] for suite in suites)
    held = _SAMPLES + _BATCHES * _BATCH
    stored = first[:-held] + [item for items in others for item in items]
    if len(first) <= held or len(stored) < size:
        raise SystemExit(f"Too few texts: {held + size:,} are needed, and more than {held} in {paths[0]}.")
    writes = first[-held:]
    return Workload(
        stored=stored[:size],
        singles=writes[:_SAMPLES],
        batches=[writes[start : start + _BATCH] for start in range(_SAMPLES, held, _BATCH)],
        queries=[
            question.text for world in suites[0].sampled(_SAMPLES).worlds for question in world.questions
        ],
    )


def _items(world: Any) -> Iterator[Item]:
    """A turn of a conversation is one memory. A document gives one for each sentence."""
    for memory in world.memories or ():
        text = memory.get("text", "")
        if "session" in memory:
            yield {**memory, "session": f"{world.name}/{memory['session']}", "at": str(memory["at"])}
        else:
            yield from ({"text": text[start:end]} for start, end in sentences(text) if end - start > 40)


@dataclass(frozen=True)
class System:
    name: str
    python: str
    stores: Path

    def measure(self, work: Workload, size: int) -> dict[str, Any]:
        """On a copy, so that the filled store can serve the next run unchanged."""
        filled, copy = self.stores / f"{self.name}-{size}", self.stores / f"{self.name}-copy"
        shutil.rmtree(copy, ignore_errors=True)
        if not filled.exists():
            print(f"Filling {self.name} with {size:,} memories.", file=sys.stderr)
            if size == len(work.stored):
                copy.mkdir(parents=True)
                self._run("fill", copy, items=work.stored)
            else:
                shutil.copytree(self.stores / f"{self.name}-{len(work.stored)}", copy)
                self._run("multiply", copy, times=size // len(work.stored))
            copy.rename(filled)
        shutil.copytree(filled, copy)
        colds = [self._cold(copy, query) for query in work.queries[:_COLD_RUNS]]
        warm = self._run(
            "warm",
            copy,
            size=size,
            queries=work.queries,
            statements=[each["text"] for each in chain(*work.batches) if not is_question(each["text"])][
                :_SAMPLES
            ],
            singles=work.singles,
            batches=work.batches if size == len(work.stored) else [],
        )
        shutil.rmtree(copy)
        return json.loads(warm) | {
            "cold": {clock: median(each[clock] for each in colds) for clock in colds[0]}
        }

    def _cold(self, folder: Path, query: str) -> Times:
        cpu, wall = _children_cpu(), time.perf_counter()
        if self.name == "hitherto":
            _call(
                [str(Path(self.python).with_name("hitherto")), "recall", query, "--db", f"{folder}/memory.db"]
            )
        else:
            self._run("cold", folder, query=query)
        return {"cpu": 1000 * (_children_cpu() - cpu), "wall": 1000 * (time.perf_counter() - wall)}

    def _run(self, task: str, folder: Path, **job: object) -> str:
        model = fetched("Xenova/all-MiniLM-L6-v2", _MODEL_FILES)
        job |= {"system": self.name, "task": task, "folder": str(folder), "model": str(model)}
        return _call([self.python, str(Path(__file__).with_name("worker.py"))], json.dumps(job))


def _call(command: list[str], stdin: str = "") -> str:
    # An installed program starts from bytecode, so the first of the cold runs must be able to write it.
    env = os.environ | _ONE_THREAD | {"PYTHONDONTWRITEBYTECODE": ""}
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, env=env)
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def ratios(ours: dict[int, Any], mem0: dict[str, Any] | None) -> Iterator[tuple[str, Times, Times]]:
    (small, base), *larger = ours.items()
    yield f"recall at {small:,} / the floor", base["recall"], base["floor"]
    yield f"hybrid recall at {small:,} / the floor", base["hybrid"], base["floor"]
    yield "remember_many / embedding alone", base["remember_many"], base["embedding"]
    for size, times in larger:
        yield f"recall at {size:,} / at {small:,}", times["recall"], base["recall"]
        yield f"hybrid recall at {size:,} / at {small:,}", times["hybrid"], base["hybrid"]
    if mem0:
        yield f"recall at {small:,} / Mem0", base["recall"], mem0["recall"]
        yield "recall of a statement / Mem0", base["statement"], mem0["recall"]
        yield f"context at {small:,} / Mem0", base["context"], mem0["recall"]
        yield f"cold recall at {small:,} / Mem0", base["cold"], mem0["cold"]
        yield f"remember, learn=False / Mem0 at {small:,}", base["unread"], mem0["remember"]
        for size, times in ours.items():
            yield f"remember at {size:,} / Mem0 at {small:,}", times["remember"], mem0["remember"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument(
        "--stores", type=Path, required=True, help="where filled stores are kept between runs"
    )
    parser.add_argument("--mem0", metavar="PYTHON", help="the Python of an environment that has Mem0")
    parser.add_argument("--size", type=int, default=10_000, help="memories in the small store")
    parser.add_argument("--small-only", action="store_true", help="leave out the large store")
    options = parser.parse_args()

    work = workload(options.paths, options.size)
    sizes = [options.size] if options.small_only else [options.size, _LARGER * options.size]
    stores = options.stores.resolve()
    ours = {size: System("hitherto", sys.executable, stores).measure(work, size) for size in sizes}
    mem0 = System("mem0", options.mem0, stores).measure(work, sizes[0]) if options.mem0 else None

    print("Medians, in milliseconds.\n")
    print(f"{'':42}{'CPU time':>28}{'elapsed':>28}")
    for name, mine, theirs in ratios(ours, mem0):
        cells = (
            f"{mine[clock]:.1f} / {theirs[clock]:.1f} = {mine[clock] / theirs[clock]:.2f}" for clock in mine
        )
        print(f"{name:42}" + "".join(cell.rjust(28) for cell in cells))
    print()
    for size, times in ours.items():
        print(f"Peak resident memory at {size:,}: {times['megabytes']:.0f} MB")


if __name__ == "__main__":
    main()
