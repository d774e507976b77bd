"""Where each editor keeps its user's settings, and how it names their parts."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_config_path

from hitherto.model.errors import InputError


@dataclass(frozen=True, slots=True)
class Editor:
    name: str
    servers_file: Path
    hooks_file: Path | None = None
    servers_key: str = "mcpServers"
    headers_key: str | None = "headers"
    """None if its settings can't name a server by URL."""
    http_fields: Mapping[str, str] = field(default_factory=dict)
    hooks_take_arguments: bool = False
    """Whether a hook can be given as a program and its arguments, with no shell between."""
    next_step: str = "Restart it."


def editors() -> tuple[Editor, ...]:
    home = Path.home()
    claude, codex = _moved("CLAUDE_CONFIG_DIR"), _moved("CODEX_HOME") or home / ".codex"
    return (
        Editor(
            "claude-code",
            (claude or home) / ".claude.json",
            (claude or home / ".claude") / "settings.json",
            http_fields={"type": "http"},
            hooks_take_arguments=True,
            next_step="Start a new session.",
        ),
        Editor(
            "codex",
            codex / "config.toml",
            codex / "hooks.json",
            servers_key="mcp_servers",
            headers_key="http_headers",
            next_step="Codex runs a hook only once you trust it: start Codex and review them under /hooks.",
        ),
        Editor(
            "claude-desktop",
            user_config_path("Claude", appauthor=False, roaming=True) / "claude_desktop_config.json",
            headers_key=None,
        ),
        Editor("cursor", home / ".cursor" / "mcp.json"),
    )


def editor(name: str) -> Editor:
    for each in (known := editors()):
        if each.name == name:
            return each
    raise InputError(f"No editor is called {name!r:.60}. Choose from {', '.join(e.name for e in known)}.")


def _moved(variable: str) -> Path | None:
    return Path(folder).expanduser() if (folder := os.environ.get(variable)) else None
