"""Cypher and SPARQL, each on an existing engine in a worker process, over one user's graph."""
