"""Cypher over one user's graph.

A query is parsed here, and the engine runs only text that is written anew from that syntax tree. So what
the grammar lacks, such as LOAD CSV or a procedure, can't reach the engine however it is spelled.

    text -> parser -> kglite.rewrite -> kglite.replica -> kglite.engine -> commit
    store -> projection -> kglite.replica
"""
