"""Whether what `hitherto install` put in an editor's settings can still run."""

import os
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

from hitherto.agents.editors import catalogue, documents
from hitherto.agents.editors.catalogue import Editor
from hitherto.agents.editors.documents import Settings
from hitherto.agents.editors.events import EVENTS
from hitherto.agents.editors.install import NAME, is_ours
from hitherto.model.errors import InputError
from hitherto.model.results.checkup import Finding, Status


def check_editors() -> list[Finding]:
    found = [finding for editor in catalogue.editors() if (finding := _check(editor))]
    return found or [Finding("editors", Status.OK, "None is set up. `hitherto install EDITOR` does that.")]


def _check(editor: Editor) -> Finding | None:
    try:
        server = _section(editor.servers_file, editor.servers_key).get(NAME)
        events = _section(editor.hooks_file, "hooks")
        hooks = {
            event: [
                hook for group in events.get(event, ()) for hook in group.get("hooks", ()) if is_ours(hook)
            ]
            for event in EVENTS
        }
        if server is None and not any(hooks.values()):
            return None
        faults = list(dict.fromkeys(_faults(server, hooks)))
    except InputError as error:
        return Finding(editor.name, Status.FAULT, str(error))
    except (TypeError, AttributeError, LookupError, ValueError):
        return Finding(editor.name, Status.FAULT, "Its settings are not laid out as the editor expects.")
    if faults:
        return Finding(editor.name, Status.FAULT, f"{' '.join(faults)} Run `hitherto install {editor.name}`.")
    return Finding(editor.name, Status.OK, f"Set up {'with' if any(hooks.values()) else 'without'} hooks.")


def _section(path: Path | None, key: str) -> Settings:
    """Settings that never name hitherto are none of our business, even if they can't be parsed."""
    if path is None or NAME not in (document := documents.read(path)).text:
        return {}
    section: Settings = document.settings().get(key, {})
    return section


def _faults(server: Settings | None, hooks: dict[str, list[Settings]]) -> Iterator[str]:
    commands = [_words(hook) for found in hooks.values() for hook in found]
    if commands:
        yield from (f"It has no {event} hook." for event, found in hooks.items() if not found)
    if server is None:
        yield "It has the hooks but not the MCP server."
    elif "url" not in server:
        commands.append([server["command"], *server.get("args", ())])
    for words in commands:
        if not shutil.which(words[0]):
            yield f"It runs {words[0]}, which is not there."
        if "--token-file" in words and not Path(token := words[words.index("--token-file") + 1]).is_file():
            yield f"Its token file {token} is gone."


def _words(hook: Settings) -> list[str]:
    if "args" in hook:
        return [hook["command"], *hook["args"]]
    return [word.strip('"') for word in shlex.split(hook["command"], posix=os.name != "nt")]
