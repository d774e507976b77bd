"""`hitherto demo`: a short story, told and then asked about. Only the words going in are written here."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from hitherto.cli import views
from hitherto.cli.options import DEFAULT_USER, Json, User, opened, option
from hitherto.cli.phrasing import line
from hitherto.cli.terminal import Cell, Table, print_json, show
from hitherto.model.errors import InputError
from hitherto.model.results.core import Result

if TYPE_CHECKING:
    from hitherto.memory import Memory

_STORY = (
    ("Tell it things in plain English", "I live in Porto and work at Fenn Robotics.", "2025-01-06"),
    ("", "Dana is my manager. She reports to Evan.", "2025-02-03"),
    ("", "I moved to Graz.", "2025-06-16"),
    ("Or just jot them down", "ok so bike lock code = 4821, dont forget", "2025-06-20"),
    ("", "finally got the bike fixed yesterday, 40 euros, ouch", "2025-07-02"),
)
_QUESTIONS = (
    ("An answer that no one sentence holds", "Who does my manager report to?", None),
    ("A fact that changed", "Where do I live?", None),
    ("The past is kept", "Where do I live?", "2025-03-01"),
    ("Where no fact was learned, it reads the note", "What is the code for my bike lock?", None),
    ("An answer that is worked out", "When did I get the bike fixed?", None),
    ("No proof, no answer", "Where does Evan live?", None),
)


@dataclass(frozen=True, slots=True)
class _Scene:
    title: str
    command: str
    result: Result
    view: list[Table]


def demo(
    # HITHERTO_DB is not read: the story must never end up among someone's own memories.
    db: Annotated[str, option("PATH", "A new store to keep the story in.")] = ":memory:",
    user: User = DEFAULT_USER,
    as_json: Json = False,
) -> None:
    """Tell a short story to a scratch store, and ask about it."""
    with opened(db, user) as memory:
        if memory.stats().memories:
            raise InputError(f"{db} already holds memories. Give the demo a new path, or none.")
        if as_json:
            print_json([{"command": each.command, "result": each.result.to_dict()} for each in _play(memory)])
        else:
            for scene in _play(memory):
                _present(scene)


def _play(memory: Memory) -> Iterator[_Scene]:
    for title, text, at in _STORY:
        told = memory.remember(text, at=at)
        yield _Scene(title, f'hitherto remember "{text}" --at {at}', told, views.remembered(told))
    for title, query, as_of in _QUESTIONS:
        found = memory.recall(query, as_of=as_of)
        command = f'hitherto recall "{query}"{f" --as-of {as_of}" if as_of else ""} --show-path'
        yield _Scene(title, command, found, views.answered(found, show_path=True))


def _present(scene: _Scene) -> None:
    show([line(scene.title and f"# {scene.title}", "bold magenta")])
    show([[[Cell(f"$ {scene.command}", "bold")]]])
    show(scene.view)
    print()
