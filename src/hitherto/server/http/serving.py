"""Listen on a port, and serve until told to stop."""

import os
import signal
import socket

import uvicorn
from starlette.types import ASGIApp

from hitherto.model.errors import InputError
from hitherto.server.http import logs, tokens
from hitherto.server.http.app import create_app
from hitherto.server.http.settings import Settings
from hitherto.store import Store

_GRACE = 60
"""Seconds that requests get to finish at shutdown. After that a write still finishes, but unanswered."""


def serve(store: Store, settings: Settings) -> None:
    with listen(settings) as listener:
        app = create_app(store, settings)
        logs.to_standard_error()
        hint = {} if tokens.listed(store) else {"note": "There is no token yet: run `hitherto token create`."}
        logs.log(listening=url(listener), **hint)  # type: ignore[arg-type]
        run(app, listener)
        logs.log(stopped=True)


def listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "This machine has no such address"
        # The usual address is always there, and `ui` has no option for another.
        option = "--port" if settings.host == Settings().host else "--host or --port"
        raise InputError(
            f"Can't listen on {settings.host}, port {settings.port}: {cause}. Give another {option}."
        ) from None
    # asyncio sets this only on sockets that it made. Without it, each reply waits for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def web_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        ws="none",
        lifespan="on",
        timeout_graceful_shutdown=_GRACE,
        # Longer than a proxy's, which would otherwise send requests down a connection that is being closed.
        timeout_keep_alive=75,
    )
    return uvicorn.Server(config)


def run(app: ASGIApp, listener: socket.socket) -> None:
    """Until SIGINT or SIGTERM, and then until the requests in progress have been answered."""
    server = web_server(app)
    # Uvicorn raises the signal again once it has stopped, which would end the process with the store open.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    server.run([listener])
