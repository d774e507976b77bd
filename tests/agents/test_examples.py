import json
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hitherto.agents import AgentMemory
from launchers.model import Say

EXAMPLES = Path(__file__).parents[2] / "examples"


def knows_only_what_it_is_sent(request):
    if request.get("tool_choice") == "required":
        return Say(tool="query_memory", arguments={"query": "Where do I live?"})
    return "In Delhi." if "Delhi" in json.dumps(request) else "I don't know."


@pytest.mark.parametrize("mode", ["provider", "pydantic_ai", "langchain", "openai_agents", "tools"])
def test_the_example_knows_on_friday_what_was_said_on_monday(model, monkeypatch, capsys, mode):
    model.otherwise = knows_only_what_it_is_sent
    monkeypatch.setattr(sys, "argv", ["example", "scripted"])
    monkeypatch.setitem(AgentMemory.__init__.__kwdefaults__, "timeout", 300)  # The machine may be busy.

    # On a thread of its own, since two of the frameworks leave an event loop behind.
    with ThreadPoolExecutor() as threads:
        threads.submit(runpy.run_path, str(EXAMPLES / f"agent_{mode}.py")).result()

    assert capsys.readouterr().out.splitlines()[1].startswith("In Delhi.")
