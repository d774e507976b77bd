"""Serve MCP on standard input and output, and keep everything but the protocol off standard output.

The SDK diverts stray output only while it serves. That misses what a library prints as it is imported,
and what sits in a buffer until the process exits. Here the diversion is made first and never undone.
"""

import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, redirect_stdout
from pathlib import Path
from typing import TextIO


def serve(
    db: str | None,
    user: str,
    ontology: Path | None = None,
    embedder: str | None = None,
    extractor: str | None = None,
    *,
    write: bool = False,
) -> None:
    """Serve until the client hangs up. No model is loaded before a tool needs it."""
    wire = _take_stdout()

    from hitherto.memory import Memory

    with Memory(db, user=user, ontology=ontology, embedder=embedder, extractor=extractor) as memory:
        from hitherto.server.mcp.protocol import Server

        server = Server(memory, write=write, lifespan=_printing_to_stderr)
        # The SDK takes its wire from `sys.stdout` as it starts, and then enters the lifespan.
        with redirect_stdout(wire):
            server.run("stdio")


def _take_stdout() -> TextIO:
    """The only way left to the client. The usual descriptor now leads to standard error."""
    wire = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return wire


@asynccontextmanager
async def _printing_to_stderr(_server: object) -> AsyncIterator[None]:
    with redirect_stdout(sys.stderr):
        yield
