"""Text to values: encoder, parser, dates, claims, questions and the lexicon. No storage."""
