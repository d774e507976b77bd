"""The explorer: one page, the private routes that it calls, and the server that `hitherto ui` runs."""
