"""From a dependency tree to noun phrases and clauses, which statements and questions share."""
