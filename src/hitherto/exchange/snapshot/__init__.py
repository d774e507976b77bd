"""A whole memory as JSON Lines: what the lines are, and how they are written and restored."""
