"""Fetch, load and call models: the encoder, other embedders and the optional language model."""
