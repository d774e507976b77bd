"""The read path: search, expand, rank, answer and build context."""
