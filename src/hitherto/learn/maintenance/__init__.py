"""Check a store, and rebuild its indexes and vectors."""
