"""The ways to answer a question, each with its evidence."""
