"""All that depends on kglite: the engine itself, and the rewriting of queries into its dialect."""
