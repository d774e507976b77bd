"""Erasure: `forgetter` decides what goes, and `erase` removes it."""
