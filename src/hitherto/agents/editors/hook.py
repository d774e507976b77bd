"""What a hook does about an event: read first, so that a prompt doesn't find itself, and then write."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

from platformdirs import user_data_path

from hitherto.agents import capture
from hitherto.agents.delivery import deliver
from hitherto.agents.editors.events import PROMPT, START, Event
from hitherto.agents.editors.project import project_of
from hitherto.agents.transport import Link, Local, Server, is_web_address
from hitherto.learn import budget
from hitherto.model.errors import HithertoError, InputError
from hitherto.model.notes import Write
from hitherto.store.location import Location, PostgresUrl
from hitherto.store.outbox import Outbox

# A token is counted as at most four characters. Claude Code takes 10,000 characters, and Codex 2,500 tokens.
_BUDGETS = {START: 2000, PROMPT: 700}
# The share of the time-out after which each kind of work stops. What is left waits for a later hook.
_CATCHING_UP, _READING, _STORING = 0.3, 0.6, 0.8


@dataclass(slots=True)
class Progress:
    """Whoever gives up on the hook can still use what it had reached."""

    timeout: float
    context: str = ""
    failures: list[Exception] = field(default_factory=list)
    began: float = field(default_factory=monotonic)

    def seconds_until(self, share: float) -> float:
        return self.began + self.timeout * share - monotonic()


@dataclass(frozen=True, slots=True)
class Hook:
    link: Link
    outbox: Outbox
    standby: Link | None = None

    @classmethod
    def on_store(cls, db: str | None, user: str | None) -> "Hook":
        where = db and (db if "://" in db else os.path.abspath(os.path.expanduser(db)))  # noqa: PTH100, PTH111
        return cls(Local(db, user), _owned(Outbox.to(where, user), db, user))

    @classmethod
    def on_server(cls, server: Server, token_file: str | None) -> "Hook":
        """What waits is filed under the token's file, if there is one, so that a new token delivers it."""
        own = os.environ.get("HITHERTO_DB", "")
        local = own if own and not is_web_address(own) else _default_store()
        outbox = Outbox.to(server.url, token_file or server.token, server.user)
        # What waits for the server has a copy in the local store, and is forgotten with it.
        return cls(server, _owned(outbox, local, server.user), Local(local, server.user))

    def handle(self, event: Event, progress: Progress) -> None:
        project = project_of(event.folder)
        writes = capture.message(event.text, event.role, event.session, {"project": project}, event.key)
        try:
            self.outbox.put(writes)  # Before anything that can be slow, so that giving up loses nothing.
            unqueued = []
        except (OSError, HithertoError) as error:
            progress.failures.append(error)
            unqueued = writes
        try:
            progress.context = _context(self.link, event, project, progress)
            with budget.within(progress.seconds_until(_READING)):
                deliver(self.outbox, self.link, progress.seconds_until(_STORING))
            _write(self.link, unqueued, progress)
        except HithertoError as error:
            progress.failures.append(error)
            if self.standby:
                progress.context = progress.context or _context(self.standby, event, project, progress)
                _write(self.standby, writes, progress)


def _owned(outbox: Outbox, db: str | os.PathLike[str] | None, user: str | None) -> Outbox:
    """Without the library's own reading of `db`, which a hook on a server would have to import."""
    place = os.fspath(db or _default_store())
    try:
        location: Location = PostgresUrl.parse(place) if "://" in place else Path(os.path.expanduser(place))  # noqa: PTH111
    except InputError:
        return outbox  # No store opens there, so none can forget.
    return outbox.owned_by(location, "default" if user is None else user)


def _default_store() -> Path:
    return user_data_path("hitherto", appauthor=False) / "memory.db"


def _context(link: Link, event: Event, project: str, progress: Progress) -> str:
    query = capture.query(event.text)
    if event.name != START and not (event.name == PROMPT and query):
        return ""
    asked = {"query": query, "relevant_only": event.name == PROMPT, "budget": _BUDGETS[event.name]}
    with budget.within(progress.seconds_until(_CATCHING_UP)):
        return str(link.call("context", **asked, session=event.session, project=project)["context"])


def _write(link: Link, writes: list[Write], progress: Progress) -> None:
    with budget.within(progress.seconds_until(_READING)):
        for write in writes:
            link.call(write.call, **write.arguments)
