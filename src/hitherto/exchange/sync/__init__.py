"""Keep a graph server equal to a memory. The memory leads, and nothing is read back into it."""
