"""A block of memory for a prompt: `gather` chooses it, and `render` fits it to a budget."""
