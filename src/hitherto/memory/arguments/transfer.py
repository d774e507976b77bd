"""The arguments of `import_` and `export`, checked. It is loaded only when one of them is called."""

import os
from functools import partial
from pathlib import Path

from hitherto.exchange import exporting
from hitherto.exchange.exact import Checks
from hitherto.exchange.files import Hints
from hitherto.exchange.importing import Importer
from hitherto.exchange.tally import Progress, Tally
from hitherto.exchange.times import ORDERS
from hitherto.learn.remember import Learner
from hitherto.learn.write_log import logged
from hitherto.memory.arguments import checks, notes
from hitherto.model.errors import InputError
from hitherto.model.results.exchange import Exported, Imported
from hitherto.store import Store

_CHECKS = Checks(notes.note, checks.name, partial(checks.string, longest=checks.LONGEST_TEXT))


def import_(
    store: Store,
    user: str,
    learner: Learner,
    path: object,
    encoding: str | None,
    dates: str | None,
    progress: Progress | None,
) -> Imported:
    hints = Hints(_encoding(encoding), None if dates is None else checks.choice(dates, "dates", ORDERS))
    importer = Importer(store, user, learner, _CHECKS, Tally(progress))
    return logged("import", user, importer.run(_path(path), hints))


def export(store: Store, user: str, path: object) -> Exported:
    with store.read(user) as graph:
        return exporting.export(graph, _path(path))


def _path(value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise checks.wrong_type(value, "path", "a path")
    # An empty path is the current folder to `Path`, and an unset variable to whoever gave it.
    if not (text := os.fsdecode(value)).strip() or "\0" in text:
        raise InputError(f"`path` must name a file or a folder, not {text!r:.60}.")
    return Path(os.path.expanduser(text))  # noqa: PTH111  (`Path`'s raises for a file called "~notes")


def _encoding(name: str | None) -> str | None:
    try:
        if name is not None:
            "a".encode(checks.name(name, "encoding"))
    except (LookupError, UnicodeError):
        raise InputError(f"No encoding is called {name!r:.60}. Give one like cp1251 or gbk.") from None
    return name
