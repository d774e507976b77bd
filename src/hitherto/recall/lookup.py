"""The one entity that a call's argument means."""

from collections.abc import Sequence

from hitherto.model.errors import InputError, NotFoundError
from hitherto.model.graph import Entity
from hitherto.recall.entities import Directory

_MOST_LISTED = 8


def meant_by(directory: Directory, name_or_id: str) -> list[Entity]:
    """Ids are accepted too, since only they can tell namesakes apart."""
    return list(directory.get([name_or_id.strip()]).values()) or directory.find(name_or_id)


def the_one(name: str, found: Sequence[Entity]) -> Entity:
    if len(found) != 1:
        raise (InputError if found else NotFoundError)(why_not_one(name, found))
    return found[0]


def why_not_one(name: str, found: Sequence[Entity]) -> str:
    if not found:
        return f"No entity is called {name!r:.80}."
    listed = ", ".join(f"{entity.name} ({entity.id})" for entity in found[:_MOST_LISTED])
    more = f" and {len(found) - _MOST_LISTED} more" if len(found) > _MOST_LISTED else ""
    return f"{name!r:.80} could mean {listed}{more}. Give the full name or the id."
