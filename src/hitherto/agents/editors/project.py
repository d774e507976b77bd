"""Which project a folder belongs to."""

import os
import re
from contextlib import suppress
from pathlib import Path

_ORIGIN = re.compile(r'^\s*\[remote "origin"\][^\[]*?^\s*url\s*=\s*(.+?)\s*$', re.MULTILINE)
_ADDRESS = re.compile(r"(?:[\w+]+://)?(?:[^/]*@)?([\w.-]{2,})(?::\d+(?=/))?[:/]+(.+?)(?:\.git)?/*")


def project_of(folder: Path) -> str:
    """The repository's origin, which teammates and clones share; or else its root; or else the folder.

    Git's files are read directly, since starting git would cost as much as the rest of a session's start.
    """
    folder = folder.resolve()
    # The folder in an event follows the agent's `cd`. Claude Code also says where the session began.
    if (began := os.environ.get("CLAUDE_PROJECT_DIR")) and folder.is_relative_to(Path(began).resolve()):
        folder = Path(began).resolve()
    for root in (folder, *folder.parents):
        # A home folder that is kept in git would make one project of all that is in it.
        if (root == folder or root != Path.home()) and (root / ".git").exists():
            git = _git_folder(root)
            return _origin(git) or (git.parent if git.name == ".git" else root).as_posix()
    return folder.as_posix()


def _git_folder(root: Path) -> Path:
    """A submodule points to its own, and a linked worktree from there to the main checkout's."""
    git = root / ".git"
    with suppress(OSError, UnicodeError):
        git = root / git.read_text("utf-8").removeprefix("gitdir:").strip()
        git /= (git / "commondir").read_text("utf-8").strip()
    return git.resolve()


def _origin(git: Path) -> str | None:
    """As host/path: the same over SSH and HTTPS, and without the password that a URL may hold."""
    with suppress(OSError):
        url = _ORIGIN.search((git / "config").read_text("utf-8", errors="replace"))
        if url and not url[1].startswith(".") and (address := _ADDRESS.fullmatch(url[1].strip('"'))):
            return f"{address[1]}/{address[2]}".lower()
    return None
