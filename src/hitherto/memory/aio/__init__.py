"""The asyncio interface: each call runs the synchronous one on a worker thread."""
