"""The session-start hook beside a cold `recall`, each as a new process, on one store of real text.

    python benchmarks/session_start.py locomo10.json 2wiki/ --store /tmp/session-start.db

The sessions are dealt out among ten projects, so most of what the hook weighs is another project's.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from speed import Item, Times, _children_cpu, workload

from hitherto import Memory
from hitherto.agents.editors.project import project_of

_PROJECTS, _TURNS_IN_A_SESSION, _RUNS = 10, 20, 9
_ASKED = (
    "Going forward, run the tests before each commit.",
    "I live in Porto and work at Fenn.",
    "Remember this: staging is on port 5433.",
)


def fill(store: Path, items: list[Item]) -> None:
    def filed(place: int, item: Item) -> Item:
        session = place // _TURNS_IN_A_SESSION
        project = project_of(store.parent / f"project-{session % _PROJECTS}")
        return item | {"session": f"session-{session}", "metadata": {"project": project}, "key": str(place)}

    with Memory(store) as memory:
        memory.remember_many(filed(*each) for each in enumerate(items))


def timed(store: Path, *arguments: str, stdin: str = "") -> tuple[Times, str]:
    command = [sys.executable, "-P", "-m", "hitherto", *arguments, "--db", str(store)]
    cpu, wall = _children_cpu(), time.perf_counter()
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=True)
    return {"cpu": 1000 * (_children_cpu() - cpu), "wall": 1000 * (time.perf_counter() - wall)}, done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--store", type=Path, required=True, help="it is kept for the next run")
    parser.add_argument("--size", type=int, default=10_000)
    options = parser.parse_args()

    work, store = workload(options.paths, options.size - len(_ASKED)), options.store.absolute()
    fill(store, [*({"text": text} for text in _ASKED), *work.stored])
    event = {"hook_event_name": "SessionStart", "session_id": "new", "cwd": str(store.parent / "project-0")}
    hooks, recalls = [], []
    for query in work.queries[:_RUNS]:
        times, output = timed(store, "hook", stdin=json.dumps(event))
        # A hook that fails exits with 0 too, and quickly.
        if not all(word in output for word in ("each commit", "Current facts", "5433", "Recent turns")):
            raise SystemExit(f"The hook left something out: {output}")
        hooks.append(times)
        recalls.append(timed(store, "recall", query)[0])

    print(f"Session start / cold recall at {options.size:,} memories. Medians of {_RUNS}, in milliseconds.")
    for clock, name in (("cpu", "CPU time"), ("wall", "Elapsed")):
        hook, recall = (median(each[clock] for each in runs) for runs in (hooks, recalls))
        print(f"{name:10}{hook:.0f} / {recall:.0f} = {hook / recall:.2f}")


if __name__ == "__main__":
    main()
