"""One task for one system, in a process of its own: a job on stdin, and its times as JSON on stdout."""

import json
import resource
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from systems import Floor, Hitherto, Mem0

SYSTEMS = {"hitherto": Hitherto, "mem0": Mem0}


def timed(work: Callable[[Any], object], inputs: Iterable[Any]) -> dict[str, float]:
    """The median, in milliseconds."""
    cpu, wall = [], []
    for each in inputs:
        cpu_start, wall_start = time.process_time(), time.perf_counter()
        work(each)
        cpu.append(time.process_time() - cpu_start)
        wall.append(time.perf_counter() - wall_start)
    return {"cpu": 1000 * median(cpu), "wall": 1000 * median(wall)}


def warm(system: Any, job: dict[str, Any]) -> dict[str, Any]:
    first, *queries = job["queries"]
    system.search(first)
    results: dict[str, Any] = {"recall": timed(system.search, queries)}
    system.write(job["singles"][0])
    results["remember"] = timed(system.write, job["singles"][1:])
    results["megabytes"] = peak_megabytes()
    if isinstance(system, Hitherto):
        floor = Floor(job["size"])
        floor.search(first)
        results["floor"] = timed(floor.search, queries)
        # In this order, each text has left the encoder's cache by the time that it comes again.
        results["hybrid"] = timed(partial(system.search, method="hybrid"), queries)
        results["statement"] = timed(system.search, job["statements"])
        results["context"] = timed(system.context, queries)
        if job["batches"]:
            results["remember_many"] = timed(system.write_many, job["batches"])
            results["embedding"] = timed(floor.write_many, job["batches"])
            results["unread"] = timed(system.write, [item | {"learn": False} for item in job["singles"][1:]])
    return results


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def main() -> None:
    job = json.load(sys.stdin)
    system = SYSTEMS[job["system"]](Path(job["folder"]), Path(job["model"]))
    match job["task"]:
        case "fill":
            system.fill(job["items"])
        case "multiply":
            system.multiply(job["times"])
        case "cold":
            system.search(job["query"])
        case "warm":
            print(json.dumps(warm(system, job)))
    system.close()


if __name__ == "__main__":
    main()
