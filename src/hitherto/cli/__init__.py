"""The `hitherto` command: a thin skin on the library.

Every run imports all of these modules, so each leaves the engine, Rich and MCP until they are needed.
"""

from hitherto.cli.app import main

__all__ = ["main"]
