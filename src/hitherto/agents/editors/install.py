"""Work out how an editor's settings must change to gain hitherto, or to lose it."""

import difflib
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, MutableMapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from hitherto.agents.credentials import REDACTED, redacted
from hitherto.agents.editors import documents
from hitherto.agents.editors.catalogue import Editor
from hitherto.agents.editors.documents import Document, Settings
from hitherto.agents.editors.events import EVENTS
from hitherto.agents.transport import Server
from hitherto.model.errors import InputError

NAME = "hitherto"
# -P, or a project with a `yaml.py` or a `hitherto` folder of its own would have that run instead.
_PROGRAM = (sys.executable, "-P", "-m", NAME)
_OUR_HOOK = re.compile(r"""(?:^|[\s/\\"'])hitherto(?:\.exe)?["']? hook(?:\s|$)""")
_EDITOR_WAITS = 30
"""Seconds. The hook gives up by itself well before."""


@dataclass(frozen=True, slots=True)
class Change:
    document: Document
    text: str | None
    """None to remove the file."""
    private: bool = False

    @property
    def diff(self) -> str:
        """Fit to show: the lines around a change may hold other servers' keys."""
        path = str(self.document.path)
        before, after = (
            [REDACTED] if text and self.document.path.suffix == ".token" else text.splitlines()
            for text in (self.document.text, self.text or "")
        )
        lines = difflib.unified_diff(before, after, path, path, n=1, lineterm="")
        return redacted("\n".join(lines)) or f"{path} gets a new token."

    def apply(self) -> None:
        if self.text is None:
            self.document.path.unlink()
        else:
            self.document.write(self.text, private=self.private)


def installation(editor: Editor, store: str | Server | None, user: str | None) -> list[Change]:
    """The changes that are still needed, so none the second time."""
    options = [] if user is None else ["--user", user]
    if not isinstance(store, Server):
        options += [] if store is None else ["--db", store]
        server = {"command": _PROGRAM[0], "args": [*_PROGRAM[1:], "serve", *options]}
        return _changes(editor, server, _hook(editor, options), None)
    if editor.headers_key is None:
        raise InputError(f"The settings of {editor.name} can't name a server by URL. Nothing was changed.")
    options += ["--db", store.url, "--token-file", str(_token_file(editor))]
    remote = {**editor.http_fields, "url": f"{store.url}/mcp", editor.headers_key: store.headers}
    return _changes(editor, remote, _hook(editor, options), store.token)


def removal(editor: Editor) -> list[Change]:
    return _changes(editor, None, None, None)


def _changes(
    editor: Editor, server: Settings | None, hook: Settings | None, token: str | None
) -> list[Change]:
    changes = _edited(editor.servers_file, editor.servers_key, _set_server, server, private=bool(token))
    if editor.hooks_file:
        changes += _edited(editor.hooks_file, "hooks", _set_hooks, hook)
        kept = documents.read(_token_file(editor))
        if kept.text != (token or ""):
            changes.insert(0, Change(kept, token, private=True))
    return changes


def _edited(
    path: Path,
    key: str,
    edit: Callable[[Settings, Settings | None], None],
    ours: Settings | None,
    *,
    private: bool = False,
) -> list[Change]:
    document = documents.read(path)
    settings, before = document.settings(), document.settings().get(key, {})
    section = settings.get(key, {})
    try:
        edit(section, ours)
    except (TypeError, AttributeError):
        raise document.unusable(f'has a "{key}" that is not laid out as its editor expects') from None
    if section == before:
        return []
    if not section:
        settings.pop(key, None)
    elif key not in settings:
        settings[key] = section
    return [Change(document, document.rendered(settings), private)]


def _set_server(servers: Settings, ours: Settings | None) -> None:
    """What the user added to our entry, such as a time-out, stays."""
    if ours is None:
        servers.pop(NAME, None)
        return
    entry = servers.get(NAME)
    if isinstance(entry, MutableMapping) and ("url" in entry) == ("url" in ours):
        entry.update({key: value for key, value in ours.items() if entry.get(key) != value})
    else:
        servers[NAME] = ours


def _set_hooks(hooks: Settings, ours: Settings | None) -> None:
    for event in EVENTS:
        groups = hooks.get(event, [])
        found = [hook for group in groups for hook in group.get("hooks", ()) if is_ours(hook)]
        if ours and len(found) == 1:
            # In place, since Codex remembers which hooks are trusted by their position.
            found[0].pop("args", None)
            found[0].update(ours)
        elif ours or found:
            hooks[event] = [*_without_ours(groups), *([{"hooks": [dict(ours)]}] if ours else [])]
            if not hooks[event]:
                del hooks[event]


def _without_ours(groups: list[Settings]) -> list[Settings]:
    kept = []
    for group in groups:
        others = [hook for hook in group.get("hooks", ()) if not is_ours(hook)]
        if others or not group.get("hooks"):
            kept.append({**group, "hooks": others} if others else group)
    return kept


def is_ours(hook: Settings) -> bool:
    return bool(_OUR_HOOK.search(" ".join([hook.get("command", ""), *hook.get("args", ())])))


def _hook(editor: Editor, options: list[str]) -> dict[str, Any]:
    words = [*_PROGRAM, "hook", *options]
    command: dict[str, Any]
    if os.name != "nt":
        command = {"command": shlex.join(words)}
    elif editor.hooks_take_arguments:  # Its shell there may be Bash or PowerShell, and no quoting suits both.
        command = {"command": words[0], "args": words[1:]}
    else:
        command = {"command": subprocess.list2cmdline(words)}
    return {"type": "command", **command, "timeout": _EDITOR_WAITS}


def _token_file(editor: Editor) -> Path:
    """A command line can be read by every user of the machine, so the hook is only told where to look."""
    return user_config_path(NAME, appauthor=False) / f"{editor.name}.token"
