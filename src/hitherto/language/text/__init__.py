"""Sentences, passages, terms, lemmas, names and dates. None of it needs a neural model."""
