"""The memory as a server: MCP, HTTP and the explorer."""
