"""The programs in examples/, and the examples in the docs that no test beside their feature runs."""

import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from hitherto import Memory
from hitherto.language.models.download import models_folder
from launchers.http import PATIENCE, served

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


def block(page, holding, language="sh"):
    [found] = [each for each in blocks(page, language) if holding in each]
    return found


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shell(db, tmp_path):
    """Run a script, less the lines that hold a `skip`, in a home of its own and on `memory`'s store."""
    if os.name != "posix":
        pytest.skip("The examples are for a POSIX shell.")
    own = {"HOME": str(tmp_path), "HITHERTO_DB": str(db), "HITHERTO_MODELS": str(models_folder())}
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    command = f'hitherto() {{ {shlex.quote(sys.executable)} -m hitherto "$@"; }}'

    def shell(script, *skip):
        lines = [line for line in script.splitlines() if not any(each in line for each in skip)]
        ran = subprocess.run(
            ["sh", "-ec", "\n".join([command, *lines])],
            env=kept | own,
            input="",
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    return shell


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
    for code in blocks("docs/memories.md", "python"):
        exec(code, {"memory": memory})

    assert memory.reasoning.list_traces()


@pytest.mark.parametrize("page", ["README.md", "docs/library.md", "docs/cypher.md", "docs/sparql.md"])
def test_each_python_example_of_a_page_runs_by_itself(page):
    for code in blocks(page, "python"):
        assert "assert" in code
        exec(code, {})


def test_the_set_ups_on_the_page_about_agents_run(db, monkeypatch):
    with served(db) as server:
        monkeypatch.setenv("HITHERTO_TOKEN", "unused")
        monkeypatch.setenv("OPENAI_API_KEY", "unused")
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)

        for code in blocks("docs/agents.md", "python"):
            exec(code.replace("https://memory.example.com", server.url), {})


def test_the_cypher_queries_run(memory):
    memory.remember("Dana works on the budget.", session="monday")
    memory.remember("We must finish Dana's budget.", session="friday")
    constraint, similar = blocks("docs/cypher.md", "cypher")

    memory.cypher(constraint, write=True)

    assert [session for session, _ in memory.cypher(similar).rows] == ["monday"]


def test_the_sparql_queries_run(memory):
    memory.remember("I live in Porto.", at="2026-01-05")
    memory.remember("I moved to Graz.", at="2026-03-01")
    history, similar = blocks("docs/sparql.md", "sparql")

    assert [row[0] for row in memory.sparql(history).rows] == ["Porto", "Graz"]
    assert memory.sparql(similar).rows[0] == ["I moved to Graz."]


def test_the_readmes_first_commands_run(shell, tmp_path):
    out = shell(block("README.md", "hitherto remember"), "hitherto ui")

    assert "\nkiwi\n" in out
    assert "hitherto" in (tmp_path / ".claude" / "settings.json").read_text("utf-8")


def test_the_commands_page_shows_what_is_printed(shell):
    Path("notes.txt").write_text("Dana is managed by Evan. Evan is managed by Farah.")
    shell(block("docs/commands.md", "hitherto remember"))

    def outline(text):
        return re.sub(r"(?m)^(confidence +)[01]\.\d\d$", r"\1", text)

    for example in blocks("docs/commands.md", "console"):
        for step in example.split("$ ")[1:]:
            command, shown = step.split("\n", 1)
            assert outline(shell(command)) == outline(shown)


def test_the_hook_can_be_tried_by_hand(shell, memory):
    script = block("docs/editors.md", "hitherto hook").replace("hook\n", f"hook --timeout {PATIENCE}")
    memory.remember("Always answer in French.")

    assert "French" in json.loads(shell(script))["hookSpecificOutput"]["additionalContext"]


def test_history_and_a_table_come_in_and_go_out(shell, memory):
    said = {"author": {"role": "user"}, "content": {"content_type": "text", "parts": ["Evan lives in Linz."]}}
    chat = {"id": "c", "current_node": "m", "mapping": {"m": {"id": "m", "message": {"id": "m", **said}}}}
    with zipfile.ZipFile("chatgpt-export.zip", "w") as archive:
        archive.writestr("conversations.json", json.dumps([chat]))
    turn = {
        "type": "user",
        "uuid": "u",
        "sessionId": "s",
        "message": {"role": "user", "content": "I use Zig."},
    }
    (project := Path(".claude/projects/shop")).mkdir(parents=True)
    (project / "s.jsonl").write_text(json.dumps(turn) + "\n")
    Path("facts.csv").write_text(block("docs/exchange.md", "subject", "csv"))
    memory.import_("facts.csv")

    shell(block("docs/exchange.md", "chatgpt-export.zip"))

    with Memory(":memory:") as restored:
        restored.import_("backup.jsonl")
        assert {each.name for each in restored.entities().entities} >= {"Linz", "Zig", "Acme", "Graz"}


@pytest.mark.skipif(not shutil.which("curl"), reason="The examples use curl.")
def test_the_requests_to_the_server_are_answered(shell, db):
    Path("notes.md").write_text("Dana works at Globex.")
    script = "".join([*blocks("docs/server.md", "sh"), block("docs/sparql.md", "curl")])

    with served(db) as server:
        script = script.replace("localhost:8765", server.url).replace("curl ", "curl --fail ")
        out = shell(script, "pip install", "hitherto serve")

    assert '"answers":["Graz"]' in out
    assert "Dana" in out.splitlines()
    assert "I moved to Graz." in Path("alex.jsonl").read_text("utf-8")


def test_a_synced_users_graph_is_found_on_the_server(shell, tmp_path):
    with served(tmp_path / "other.db") as server, server.client() as client:
        endpoint = server.url.replace("//", f"//any:{client.secret}@") + "/sparql"
        shell(f"hitherto remember 'I live in Graz.' --user alex; hitherto sync {endpoint} --user alex")

        [[graph]] = client.call("sparql", query=block("docs/sync.md", "alex", "sparql"))["rows"]

    assert graph.startswith("urn:hitherto:memory:")


def test_every_link_between_pages_leads_to_a_file():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    ]

    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
