"""Whether calls stay in proportion for one entity with many facts, and one session with many messages.

    python benchmarks/limits.py 5000 50000

Each figure is CPU time, with a trivial embedder and given facts, so that no model hides the store's share.
A call that returns a bounded result should barely grow. None may grow much faster than the memory.
A process's peak memory never falls, so give `--only` to see one shape's own.
"""

import argparse
import statistics
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from worker import peak_megabytes

from hitherto import Memory

ROUNDS = 3
SLACK = 2
"""How much faster than the memory a call may grow, for caches that a larger store outgrows."""

Calls = dict[str, Callable[[], object]]


class Trivial:
    name, dimensions = "trivial", 4

    def embed(self, texts):
        return [list(zlib.crc32(text.encode()).to_bytes(4)) for text in texts]


def word(number: int) -> str:
    """A made-up name, unlike those of the numbers around it."""
    digits = f"{number * 7_919 % 10**6:06}"
    return "".join("bdfgklmnrt"[int(each)] + "aeiou"[place % 5] for place, each in enumerate(digits)).title()


def hub(size: int) -> Iterator[dict]:
    yield {"facts": [("Orla", "lives_in", "Graz"), ("Dana", "managed_by", "Orla")]}
    for start in range(0, size, 10):
        yield {"facts": [("Orla", "owns", word(number)) for number in range(start, start + 10)]}


def chat(size: int) -> Iterator[dict]:
    yield {"facts": [("Orla", "lives_in", "Graz"), ("Dana", "managed_by", "Orla")]}
    for number in range(size):
        text = f"Orla packed crate {number} for the harbour."
        yield {"text": text, "session": "long", "speaker": "Dana", "learn": False}


def calls(memory: Memory, size: int) -> Calls:
    fresh = map(word, count(size))
    said = []

    def remember() -> None:
        thing = next(fresh)
        facts = [("Orla", "owns", thing)]
        said.append(memory.remember(f"Orla owns {thing}.", facts=facts, session="long", learn=False).id)

    return {
        "remember": remember,
        "remember, a change": lambda: memory.remember(facts=[("Orla", "lives_in", next(fresh))]),
        "recall, one answer": lambda: memory.recall("Where does Orla live?"),
        "recall, two hops": lambda: memory.recall("Where does Dana's manager live?"),
        "recall, every answer": lambda: memory.recall("What does Orla own?"),
        "recall, in the session": lambda: memory.recall("crate 17", session="long"),
        "context": lambda: memory.context("Where does Orla live?", session="long"),
        "history": lambda: memory.history("Orla"),
        "neighbors": lambda: memory.neighbors("Orla"),
        "get_conversation, last 20": lambda: memory.short_term.get_conversation("long", limit=20),
        "get_conversation": lambda: memory.short_term.get_conversation("long"),
        "forget, one memory": lambda: memory.forget(id=said.pop()),
    }


def cpu_time(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def measure(shape: Callable[[int], Iterator[dict]], size: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, Memory(Path(folder, "m.db"), embedder=Trivial()) as memory:
        times = {"building it": cpu_time(lambda: memory.remember_many(shape(size)))}
        for name, call in calls(memory, size).items():
            times[name] = statistics.median(cpu_time(call) for _ in range(ROUNDS))
        whole = {"subject": "Orla"} if shape is hub else {"session": "long"}
        times["forget, all of it"] = cpu_time(lambda: memory.forget(**whole))
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("small", type=int)
    parser.add_argument("large", type=int)
    parser.add_argument("--only", choices=("hub", "chat"))
    given = parser.parse_args()
    worst = 0.0
    for shape in (shape for shape in (hub, chat) if given.only in (None, shape.__name__)):
        measure(shape, 10)  # Imports and the parser's loading are no part of any figure.
        small, small_peak = measure(shape, given.small), peak_megabytes()
        large, large_peak = measure(shape, given.large), peak_megabytes()
        print(f"\n{shape.__name__:28}{given.small:>12,}{given.large:>12,}   ratio")
        for name in small:
            worst = max(worst, ratio := large[name] / small[name])
            print(f"{name:28}{small[name] * 1e3:9.1f} ms{large[name] * 1e3:9.1f} ms{ratio:8.1f}", flush=True)
        print(f"{'peak memory':28}{small_peak:9.0f} MB{large_peak:9.0f} MB{large_peak / small_peak:8.1f}")
    return worst > SLACK * given.large / given.small


if __name__ == "__main__":
    sys.exit(main())
