"""A question read as a chain: the phrases on each side of a name, from the name outwards."""
