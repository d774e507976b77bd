"""Reads of one user's graph that the layers above share: entities, ontology, history, sessions, traces."""
