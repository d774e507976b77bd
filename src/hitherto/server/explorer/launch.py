"""Serve one user's memory on loopback, and point a browser at it."""

import threading
import webbrowser
from collections.abc import Callable

from hitherto.server.explorer.files import PAGE
from hitherto.server.explorer.own_token import OwnToken
from hitherto.server.http import logs, serving
from hitherto.server.http.app import create_app
from hitherto.server.http.settings import Settings
from hitherto.store import Store


def launch(store: Store, own: OwnToken, port: int, *, browser: bool, announce: Callable[[str], None]) -> None:
    """Until told to stop. `announce` is given a link that works for as long."""
    settings = Settings(port=port, own_token=own)
    with serving.listen(settings) as listener:
        app = create_app(store, settings)
        logs.to_standard_error(requests=False)
        page = serving.url(listener) + PAGE
        announce(f"{page}#token={own.secret}")
        if browser:
            # Opening some browsers returns only when they are closed.
            ticketed = f"{page}?ticket={own.ticket}"
            threading.Thread(target=webbrowser.open, args=(ticketed,), daemon=True).start()
        serving.run(app, listener)
