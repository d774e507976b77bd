"""From a question to a description of its answer, which the graph can then be searched for."""
