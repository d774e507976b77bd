"""The MCP tools, and the server that offers them on standard input and output."""
