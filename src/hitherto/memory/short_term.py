"""`Memory.short_term`: sessions and their messages."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from hitherto.graph import traces
from hitherto.graph.sessions import Episodes, as_message, conversation
from hitherto.learn.sessions import update_session
from hitherto.memory.arguments import checks, notes
from hitherto.memory.core import Core
from hitherto.model.graph import Kind
from hitherto.model.results.sessions import Conversation, Message, Session
from hitherto.model.results.upkeep import Forgotten
from hitherto.model.time import When, optional_moment, optional_zoned
from hitherto.recall.search.scope import Scope


class ShortTerm:
    def __init__(self, core: Core) -> None:
        self._core = core

    def add_message(
        self,
        session_id: str,
        role: str,
        content: str,
        *,
        metadata: Mapping[str, Any] | None = None,
        speaker: str | None = None,
        at: When | None = None,
        learn: bool | None = None,
        key: str | None = None,
    ) -> Message:
        """`remember` a turn of a conversation. It may be empty, as a turn that only calls a tool is."""
        content = checks.string(content, "content", checks.LONGEST_TEXT)
        said = {"role": role, "session": checks.name(session_id, "session_id"), "speaker": speaker, "at": at}
        note = notes.note(
            {**said, "text": content, "metadata": metadata, "learn": learn, "key": key}, blank=True
        )
        remembered = self._core.learner.remember([note])[0]
        with self._core.read() as graph:
            node = traces.find(graph, Kind.MESSAGE, remembered.id)
            said_at = optional_moment(note.at, "at") or graph.transaction.at
            gone = Message(remembered.id, session_id, role, "", said_at)
        return replace(as_message(node) if node else gone, remembered=remembered)

    def get_conversation(
        self,
        session_id: str,
        *,
        limit: int | None = None,
        since: When | None = None,
        before: str | None = None,
    ) -> Conversation:
        """The last `limit` messages, oldest first. To page back, give the first one's id as `before`."""
        with self._core.read() as graph:
            return conversation(
                graph,
                checks.name(session_id, "session_id"),
                limit=None if limit is None else checks.positive(limit, "limit"),
                since=optional_moment(since, "since"),
                before=checks.optional_name(before, "before"),
            )

    def search_messages(self, query: str, *, session_id: str | None = None, limit: int = 10) -> list[Message]:
        """Whole messages, the best match first."""
        scope = Scope(session=checks.optional_name(session_id, "session_id"), kind=Kind.MESSAGE)
        ids = [each.id for each in self._core.search(query, scope, limit)]
        with self._core.read() as graph:
            nodes = graph.nodes.get(ids)
        return [as_message(nodes[id]) for id in ids if id in nodes]

    def get_session(self, session_id: str) -> Session | None:
        self._core.learner.catch_up()
        with self._core.read() as graph:
            return next(iter(Episodes(graph).get([checks.name(session_id, "session_id")])), None)

    def list_sessions(
        self,
        *,
        limit: int = 100,
        offset: int = 0,
        since: When | None = None,
        until: When | None = None,
        archived: bool | None = False,
        metadata: Mapping[str, Any] | None = None,
    ) -> list[Session]:
        """The last active first. `metadata` keeps those with these entries, and `archived=None` all."""
        since, until = checks.interval(since, until)
        archived, metadata = (
            checks.optional_flag(archived, "archived"),
            checks.json_object(metadata, "metadata"),
        )
        self._core.learner.catch_up()
        with self._core.read() as graph:
            episodes = Episodes(graph)
            names = episodes.names(since=since, until=until, archived=archived, metadata=metadata)
            return episodes.get(names[checks.page(limit, offset)])

    def update_session(
        self,
        session_id: str,
        *,
        summary: str | None = None,
        title: str | None = None,
        archived: bool | None = None,
        metadata: Mapping[str, Any] | None = None,
        mentions: str | Iterable[str] = (),
        at: When | None = None,
        learn: bool = False,
    ) -> Session:
        """Describe or archive a session, which begins `at` that time if it is new.

        `mentions` are entities that it involved but does not name. `learn` reads `summary` for facts.
        """
        with self._core.write() as graph:
            update_session(
                graph,
                checks.name(session_id, "session_id"),
                summary=checks.prose(summary, "summary"),
                title=checks.prose(title, "title"),
                archived=checks.optional_flag(archived, "archived"),
                metadata=checks.json_object(metadata, "metadata"),
                mentions=checks.names(mentions, "mentions"),
                at=optional_zoned(at, "at"),
                learn=checks.flag(learn, "learn"),
            )
            written = Episodes(graph).get([session_id])[0]
        # Catching up links a new summary to the entities that it names.
        return self._core.logged("update_session", (summary and self.get_session(session_id)) or written)

    def delete_message(self, message_id: str) -> bool:
        """`forget` a message, with the facts that only it supported. False if there is none."""
        with self._core.read() as graph:
            found = traces.find(graph, Kind.MESSAGE, checks.name(message_id, "message_id"))
        if found:
            self._core.forgetter.id(found.id, dry_run=False)
        return found is not None

    def clear_session(self, session_id: str) -> Forgotten:
        """`forget` a session: its messages, summary and traces, and all that only they taught."""
        return self._core.forgetter.session(checks.name(session_id, "session_id"), dry_run=False)
