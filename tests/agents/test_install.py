import json
import os
import stat
import subprocess
import tomllib

import pytest

THEIRS = {
    "model": "großes",
    "hooks": {
        "Stop": [{"hooks": [{"type": "command", "command": "say done"}]}],
        "PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "lint"}]}],
    },
}
CODEX = '# Mine.\nmodel = "large"  # for now\n\n[mcp_servers.docs]\ncommand = "docs"\n'
EDITORS = ("claude-code", "codex", "claude-desktop", "cursor")


def files(home):
    return {
        path.relative_to(home).as_posix(): path.read_bytes() for path in home.rglob("*") if path.is_file()
    }


def put(path, text, **how):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, **{"encoding": "utf-8"} | how)
    return path


def commands(path, event):
    groups = json.loads(path.read_bytes())["hooks"][event]
    return [hook["command"] for group in groups for hook in group["hooks"]]


@pytest.mark.parametrize("name", EDITORS)
def test_install_shows_its_change_and_a_second_changes_nothing(run, home, name):
    status, out, _ = run("install", name)
    installed = files(home)

    assert status == 0
    assert all(str(home / path) in out for path in installed)
    assert '"serve"' in out
    assert "already installed" in run("install", name)[1]
    assert files(home) == installed


@pytest.mark.parametrize("name", EDITORS)
def test_a_dry_run_and_a_needless_uninstall_write_nothing(run, home, name):
    assert '"serve"' in run("install", name, "--dry-run")[1]
    assert "not installed" in run("install", name, "--uninstall")[1]
    assert files(home) == {}


@pytest.mark.parametrize(
    "how", [{}, {"encoding": "utf-8-sig", "newline": "\r\n"}, {"encoding": "utf-16"}], ids=str
)
def test_the_users_settings_stay_and_uninstall_restores_every_byte(run, home, how):
    settings = put(home / ".claude/settings.json", json.dumps(THEIRS, indent=4, ensure_ascii=False), **how)
    put(
        home / ".claude.json",
        json.dumps({"mcpServers": {"docs": {"command": "docs"}}}, indent=2) + "\n",
        **how,
    )
    before = files(home)

    run("install", "claude-code")
    assert commands(settings, "Stop")[0] == "say done"
    assert [len(commands(settings, event)) for event in ("SessionStart", "UserPromptSubmit", "Stop")] == [
        1,
        1,
        2,
    ]
    assert json.loads((home / ".claude.json").read_bytes())["mcpServers"].keys() == {"docs", "hitherto"}

    run("install", "claude-code", "--uninstall")
    assert files(home) == before


def test_codex_keeps_its_comments(run, home):
    config = put(home / ".codex/config.toml", CODEX)

    run("install", "codex")
    assert config.read_text().startswith(CODEX)
    assert "serve" in tomllib.loads(config.read_text())["mcp_servers"]["hitherto"]["args"]

    run("install", "codex", "--uninstall")
    assert config.read_text().strip() == CODEX.strip()


def test_installing_again_with_another_user_replaces_our_entries(run, home):
    run("install", "codex", "--user", "dana")
    run("install", "codex", "--user", "evan")

    [command] = commands(home / ".codex/hooks.json", "Stop")
    assert "evan" in command
    assert not any(b"dana" in content for content in files(home).values())


def test_the_installed_command_runs_from_any_project_whatever_the_names_hold(
    run, home, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    options = ("--db", "my $HOME's.db", "--user", "Dana; echo `x`")
    run("remember", "I live in Porto.", *options)
    run("install", "claude-code", *options)
    put(project := tmp_path / "shop" / "typer.py", "raise SystemExit('The project has shadowed a module.')")

    [command] = commands(home / ".claude/settings.json", "SessionStart")
    event = json.dumps({"hook_event_name": "SessionStart", "session_id": "one", "cwd": str(project.parent)})
    done = subprocess.run(
        f"{command} --timeout 300",
        shell=True,
        input=event,
        cwd=project.parent,
        capture_output=True,
        text=True,
    )

    assert "Porto" in json.loads(done.stdout)["hookSpecificOutput"]["additionalContext"]


@pytest.mark.parametrize(
    "text", ["{ // mine\n}", "[]", '{"hooks": []}', '{"hooks": {"Stop": ["x"]}}', '{"hooks": null}']
)
def test_settings_that_cannot_be_understood_are_named_and_nothing_is_changed(run, home, text):
    settings = put(home / ".claude/settings.json", text)
    before = files(home)

    status, _, err = run("install", "claude-code")

    assert status == 1
    assert str(settings) in err
    assert files(home) == before


def test_an_unknown_editor_is_told_the_choices(run):
    assert "claude-code, codex, claude-desktop, cursor" in run("install", "emacs")[2]


def test_a_settings_folder_that_was_moved_is_followed(run, home, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    run("install", "claude-code")

    assert files(home).keys() == {"work/.claude.json", "work/settings.json"}


def test_a_linked_file_stays_a_link_with_its_mode(run, home):
    kept = put(home / "dotfiles/mcp.json", "{}")
    kept.chmod(0o640)
    (home / ".cursor").mkdir()
    (home / ".cursor/mcp.json").symlink_to(kept)

    run("install", "cursor")

    assert "hitherto" in json.loads(kept.read_text())["mcpServers"]
    assert stat.S_IMODE(kept.stat().st_mode) == 0o640


@pytest.mark.parametrize(
    ("name", "hooks"), [("claude-code", ".claude/settings.json"), ("codex", ".codex/hooks.json")]
)
def test_a_servers_token_is_kept_private_and_never_shown(run, home, monkeypatch, name, hooks):
    monkeypatch.setenv("HITHERTO_TOKEN", "opensesame")
    run("install", name)

    shown = run("install", name, "--db", "http://127.0.0.1:8765/")[1]
    holders = [path for path, content in files(home).items() if b"opensesame" in content]

    assert "http://127.0.0.1:8765/mcp" in shown
    assert len(holders) == 2
    assert hooks not in holders
    assert os.name == "nt" or {stat.S_IMODE((home / path).stat().st_mode) for path in holders} == {0o600}
    assert "opensesame" not in shown + run("install", name, "--uninstall")[1]
    assert not any(b"opensesame" in content for content in files(home).values())


def test_a_server_without_a_token_is_refused(run, home):
    assert "HITHERTO_TOKEN" in run("install", "codex", "--db", "http://127.0.0.1:8765")[2]
    assert files(home) == {}
