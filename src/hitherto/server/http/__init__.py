"""The memory over HTTP, for many users: REST, MCP and the tokens that guard them."""
