"""Hand an outbox's writes to their store, and report those that are stuck.

A write is removed only once it is acknowledged, so it may be sent twice: by two processes, or after a reply
was lost. Each carries a key, with which the store takes it once. So no lock is needed, and a kill is safe.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import monotonic, time

from hitherto.agents.failures import cause
from hitherto.agents.transport import Link, ServerCrashError
from hitherto.model.errors import HithertoError, InputError
from hitherto.model.results.checkup import Finding, Status
from hitherto.store.outbox import Outbox, count_failure, failures, load, set_aside

_MOST_FAILURES = 3
_ON_ITS_WAY = 30
"""Seconds for which a write may still be in the hands of the hook that made it."""


def deliver(outbox: Outbox, link: Link, seconds: float = math.inf) -> None:
    """Oldest first, as far as the first failure or until `seconds` have passed.

    A write that is refused, or that keeps failing, is set aside so that it is not in the way of the rest.
    """
    end, refusal = monotonic() + seconds, None
    for file in outbox.waiting():
        try:
            write = load(file)
            link.call(write.call, **write.arguments)
        except FileNotFoundError:
            continue  # another process has delivered it
        except ValueError as error:
            refusal = InputError(f"A write was refused, and is kept in {set_aside(file)}: {error}")
        except Exception as error:
            if _is_an_outage(error):
                raise
            if failures(file) + 1 < _MOST_FAILURES:
                count_failure(file)
                raise
            refusal = InputError(f"A write keeps failing, and is kept in {set_aside(file)}. {cause(error)}")
        else:
            with suppress(OSError):  # On Windows another process may have it open. That one removes it.
                file.unlink()
        if monotonic() >= end:
            break
    if refusal:
        raise refusal


def check_outboxes() -> Iterator[Finding]:
    """Nothing for an empty one."""
    for outbox in Outbox.every():
        if waiting := outbox.waiting():
            note = f"Writes that wait in {outbox.folder}: {len(waiting):,}."
            if failures(waiting[0]) or _age(waiting[0]) > _ON_ITS_WAY:
                remedy = (
                    "Their store has not taken them. The next hook tries again, and says why if it fails."
                )
                yield Finding("outbox", Status.FAULT, f"{note} {remedy}")
            else:
                yield Finding("outbox", Status.OK, f"{note} They have only just been made.")
        if refused := outbox.refused():
            note = f"Writes that were set aside in {outbox.folder}: {len(refused):,}."
            remedy = "Rename a .refused file to .json to send it again, or delete it."
            yield Finding("outbox", Status.FAULT, f"{note} {remedy}")


def _age(file: Path) -> float:
    try:
        return time() - file.stat().st_mtime
    except FileNotFoundError:
        return 0


def _is_an_outage(error: Exception) -> bool:
    """Any write would have failed, so it doesn't count against this one."""
    return isinstance(error, HithertoError | OSError) and not isinstance(error, ServerCrashError)
