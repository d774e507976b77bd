"""Cypher text to a syntax tree. The grammar is also the list of what a query may do."""
