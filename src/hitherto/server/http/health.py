"""Whether the process is alive, and whether it can serve. Neither needs a token, or says any more."""

import anyio
from fastapi import APIRouter, HTTPException

from hitherto.model.errors import StoreError
from hitherto.store import Store
from hitherto.store.tables.tokens import KEEPER

_PATIENCE = 3


def add_routes(router: APIRouter, store: Store) -> None:
    def reach() -> None:
        with store.read(KEEPER):
            pass

    @router.get("/health", operation_id="health", tags=["health"])
    async def health() -> dict[str, str]:
        """The process is alive."""
        return {"status": "ok"}

    @router.get("/health/ready", operation_id="ready", tags=["health"])
    async def ready() -> dict[str, str]:
        """The store answers."""
        try:
            # With a limiter of its own, so that a server whose threads are all busy is not taken for down.
            with anyio.fail_after(_PATIENCE):
                await anyio.to_thread.run_sync(
                    reach, abandon_on_cancel=True, limiter=anyio.CapacityLimiter(1)
                )
        except (StoreError, TimeoutError):
            raise HTTPException(503, "The store can't be reached.") from None
        return {"status": "ok"}
