import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def printed(name, capsys):
    runpy.run_path(str(ROOT / "examples" / name))
    return capsys.readouterr().out


def test_the_episodes_example_finds_sessions_by_likeness_person_and_date(capsys):
    found = [re.findall(r"EP-\d+", part) for part in printed("episodes.py", capsys).split(":\n")[1:]]

    assert [sorted(part) for part in found[:3]] == [["EP-001", "EP-003"], ["EP-003"], ["EP-003", "EP-004"]]


def test_the_three_memories_example_draws_on_each_and_audits_its_decision(capsys):
    out = printed("three_memories.py", capsys)

    assert "- Going forward, mention the fees" in out
    assert "] Recommend Massachusetts 2035" in out and "Like tasks:" in out
    assert "Changed: Sarah Chen --LIVES_IN--> Boston is closed. Now: Sarah Chen --LIVES_IN--> Denver" in out


def test_the_code_on_the_page_about_the_three_memories_runs(memory):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "memories.md").read_text("utf-8"), re.DOTALL)

    for block in blocks:
        exec(block, {"memory": memory})

    assert memory.reasoning.list_traces()


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_first_example_of_a_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    block = re.search(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]

    assert "assert" in block
    exec(block, {})


def test_every_link_between_pages_leads_to_a_file():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    ]

    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
