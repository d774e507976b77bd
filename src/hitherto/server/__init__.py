"""The memory as a server: MCP tools on standard input and output."""
