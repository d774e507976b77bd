"""Data set readers, scoring, and the report that sets graph beside vector search."""
