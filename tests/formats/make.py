"""Make a small store of the present format, to be committed: `python tests/formats/make.py`.

Run it once for each format that is released. A released format's store is never made again.
"""

import sys
from contextlib import closing
from pathlib import Path

from hitherto import Memory
from hitherto.server.http import tokens
from hitherto.store import open_store, schema


def live(memory: Memory) -> None:
    memory.remember("I live in Porto.", at="2024-01-05", session="home", key="first", metadata={"n": [1.5]})
    memory.remember("I moved to Graz.", at="2025-03-01", session="home")
    memory.remember("Orla works at Fenn.", at="2025-03-02", speaker="Finn")
    memory.remember("Zoë z Łodzi ma 41 lat.", facts=[("Zoë", "age", 41), ("Fenn Labs", "uses", "Zig")])
    memory.merge("Fenn Labs", "Fenn")
    memory.remember("I adopted Biscuit yesterday.", at="2025-09-15T06:30+08:00")
    memory.remember("From now on, always answer in French.")
    memory.long_term.add_preference("food", "No olives")
    trace = memory.reasoning.start_trace("home", "Find a flat")
    step = memory.reasoning.add_step(trace.id, thought="Look near the river")
    memory.reasoning.record_tool_call(step.id, "search", {"city": "Graz"}, result=[1])
    memory.reasoning.complete_trace(trace.id, outcome="Found one", success=True)
    memory.cypher("CREATE (:Boat {name: 'Heron', crew: 6})", write=True)
    memory.forget(id=memory.remember("The door code is 4711.", key="code").id)


def main() -> None:
    path = Path(__file__).with_name(f"{schema.FORMAT}.sqlite")
    if path.exists():
        sys.exit(f"{path} is there already.")
    with Memory(path, user="alex", ontology={"types": ["Boat"]}) as memory:
        live(memory)
        memory.export(path.with_suffix(".jsonl"))
    with Memory(path, user="ben") as memory:
        memory.remember("I live in Lund.", at="2025-06-01")
    with closing(open_store(path)) as store:
        tokens.create(store, "alex", name="laptop")


if __name__ == "__main__":
    main()
