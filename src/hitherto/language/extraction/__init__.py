"""From a message to its claims and instructions: by rules, by a language model, or as given."""
