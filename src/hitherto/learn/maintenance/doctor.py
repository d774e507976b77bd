"""Check the model, the store and each user's indexes, and repair what can be derived again."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from hitherto.graph.vectors import check_embedder, unit_vectors
from hitherto.language.parser.parse import parse
from hitherto.learn.maintenance.repair import flaws, repair
from hitherto.learn.pending import PendingJob
from hitherto.learn.remember import Learner
from hitherto.model.errors import ModelError, StoreError
from hitherto.model.protocols import Embedder
from hitherto.model.results.checkup import Finding, Status
from hitherto.store import Store, open_store
from hitherto.store.location import Location
from hitherto.store.sqlite import integrity

_NOBODY = ""
_MOST_NAMED = 5


def check_model(embedder: Embedder) -> Finding:
    try:
        unit_vectors(embedder, ["It works."])
        parse("It works.")
    except ModelError as error:
        return Finding("model", Status.FAULT, str(error))
    return Finding("model", Status.OK, f"{embedder.name} and the parser run.")


def check_store(
    location: Location, user: str | None, embedder: Embedder, *, mend: bool, expected: bool = False
) -> Iterator[Finding]:
    """Of one user, or else of all. Nothing is written to a file until SQLite has found its tables whole.

    A missing file is a fault only if it is `expected`, since a store is made at its first use.
    """
    if expected and isinstance(location, Path) and _is_absent(location):
        yield Finding("store", Status.FAULT, f"There is none at {location}. Check the path.")
        return
    if location is None or (isinstance(location, Path) and _is_absent(location)):
        yield Finding("store", Status.OK, f"There is none yet at {location or ':memory:'}.")
        return
    try:
        with closing(open_store(location)) as store:
            if isinstance(location, Path) and not integrity.indexes_are_whole(location):
                if mend:
                    integrity.rebuild_indexes(location)
                yield _flaw("store", f"SQLite's indexes in {location} disagree with their tables", mend)
                if not mend:
                    return
            with store.erase(_NOBODY, dry_run=True) as graph:  # Undone, but it fails as any write would.
                graph.settings.set("probe", "")
                users = [user] if user else graph.consistency.other_users()
            if mend:
                store.scrub()
            yield Finding("store", Status.OK, f"{location} can be read and written.")
            for each in users:
                yield from _check_indexes(store, each, mend)
                yield from _check_waiting(store, each, embedder, mend)
    except StoreError as error:
        yield Finding("store", Status.FAULT, str(error))


def _is_absent(path: Path) -> bool:
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False


def _check_indexes(store: Store, user: str, mend: bool) -> Iterator[Finding]:
    with store.read(user) as graph:
        found, loose = flaws(graph), graph.consistency.loose_facts()
    if loose:
        lost = f"Facts that have lost their subject or object: {loose:,}. Only a backup can bring those back."
        yield Finding("store", Status.FAULT, f"User {user}: {lost}")
    counts = {
        "texts that keywords don't find": len(found.texts),
        "texts without a vector": len(found.vectors),
        "entities that their names don't find": len(found.entities),
        "entries that lead nowhere": found.strays,
    }
    if not any(counts.values()):
        yield Finding("indexes", Status.OK, f"User {user}: they match the text and the names.")
        return
    if mend:
        with store.write(user) as graph:
            repair(graph, found)
    for what, count in counts.items():
        if count:
            yield _flaw("indexes", f"User {user}: {what}: {count:,}", mend)


def _check_waiting(store: Store, user: str, embedder: Embedder, mend: bool) -> Iterator[Finding]:
    with store.read(user) as graph:
        waiting = graph.erasure_search.pending()
        try:
            check_embedder(graph, embedder)
        except ModelError as error:
            yield Finding("model", Status.FAULT, f"User {user}: {error}")
            return
    if not waiting:
        return
    note = f"User {user}: texts that waited for a model: {len(waiting):,}."
    if not mend:
        if aside := _set_aside(waiting):
            yield _flaw(
                "indexes", f"User {user}: texts set aside, as reading them failed: {len(aside):,}", mend
            )
        else:
            yield Finding("indexes", Status.OK, note)  # Any running writer has some.
        return
    with store.write(user) as graph:
        graph.pending.hasten(waiting)
    Learner(store, user, embedder).catch_up()
    with store.read(user) as graph:
        left = {id: work for id, work in graph.erasure_search.pending().items() if id in waiting}
    if failing := [id for id, work in left.items() if _tries(work) > _tries(waiting[id])]:
        ids = ", ".join(failing[:_MOST_NAMED])
        cause = f"Reading fails for {len(failing):,}, which keywords still find: {ids}."
        yield Finding("indexes", Status.FAULT, f"{note} {cause} `hitherto forget --id` erases one.")
    elif left:
        yield Finding("indexes", Status.FAULT, f"{note} Still waiting: {len(left):,}. Put the model right.")
    else:
        yield Finding("indexes", Status.REPAIRED, note)


def _set_aside(waiting: dict[str, dict[str, Any]]) -> list[str]:
    return [id for id, work in waiting.items() if PendingJob.load(work).is_set_aside]


def _tries(work: dict[str, Any]) -> int:
    return PendingJob.load(work).tries


def _flaw(part: str, what: str, mended: bool) -> Finding:
    if mended:
        return Finding(part, Status.REPAIRED, f"{what}.")
    return Finding(part, Status.FAULT, f"{what}. Run `hitherto doctor` without --dry-run.")
