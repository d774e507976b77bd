"""Text to values: tokens, models, parses, claims, questions and the lexicon. No storage."""
