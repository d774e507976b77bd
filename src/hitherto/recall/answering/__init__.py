"""Search the graph for the thing that a question describes, keeping the facts that lead to it."""
