"""Answer a question by a path of facts in the graph. `proof.prove` is the way in."""
