"""The formats. A new one is a file here, and a line in a list below."""

from hitherto.exchange.formats import (
    chatgpt,
    claude,
    claude_code,
    codex,
    context_graph,
    fact_table,
    markdown,
    mcp_memory,
    prose,
    rdf,
    snapshot,
)

READERS = (
    snapshot.READER,
    chatgpt.READER,
    claude.READER,
    claude_code.READER,
    codex.READER,
    mcp_memory.READER,
    context_graph.READER,
    *rdf.READERS,
    fact_table.READER,
    prose.READER,
)
"""The first to recognise a file reads it. Prose takes nearly anything, so it stays last."""

WRITERS = (
    snapshot.WRITER,
    fact_table.WRITER,
    markdown.WRITER,
    *rdf.WRITERS,
)
