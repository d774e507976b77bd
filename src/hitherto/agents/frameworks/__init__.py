"""One adapter for each framework. Each only translates: the turn itself is in `agents.turn`."""
