"""The worker's own side: `python -m hitherto.query.host module:Class` serves one engine on its pipes.

A reply is a value or an error, and whether the engine's state can still be trusted.
"""

import faulthandler
import os
import pickle
import signal
import sys
from pkgutil import resolve_name
from typing import Any, BinaryIO

from hitherto.model.errors import HithertoError, QueryError

_GRACE_SECONDS = 5


def serve(engine_name: str) -> None:
    # Ctrl-C reaches the whole process group, and what it means is for the parent to say.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever an engine prints must not land among the replies.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    try:
        engine = resolve_name(engine_name)()
    except Exception as error:
        return _send(replies, (QueryError(f"The query engine can't be loaded: {error}"), False))
    _send(replies, (os.getpid(), True))
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        _send(replies, _answer(engine, *pickle.load(sys.stdin.buffer)))
    return None


def _answer(engine: object, method: str, arguments: tuple[Any, ...], seconds: float | None) -> object:
    if seconds:
        # The parent keeps the time. This ends a query whose parent has died, and it needs no GIL.
        faulthandler.dump_traceback_later(seconds + _GRACE_SECONDS, exit=True)
    try:
        return getattr(engine, method)(*arguments), True
    except HithertoError as error:
        return error, True
    except BaseException as error:  # a Rust panic is no Exception
        failure = f"{type(error).__name__}: {error!s:.300}"
        return QueryError(f"The query's engine failed ({failure}). Nothing was changed."), False
    finally:
        faulthandler.cancel_dump_traceback_later()


def _send(replies: BinaryIO, reply: object) -> None:
    try:
        data = pickle.dumps(reply, pickle.HIGHEST_PROTOCOL)
    except RecursionError:
        data = pickle.dumps((QueryError("The query's result is nested too deeply."), False))
    replies.write(data)
    replies.flush()


if __name__ == "__main__":
    serve(sys.argv[1])
    # Freeing a large projection piece by piece would only keep the parent waiting.
    os._exit(0)
