"""Entity resolution: match names to entities, merge duplicates, and check types against the ontology."""
