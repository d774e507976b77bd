"""The rules that find what a sentence asserts. Each is a small function, with its example."""
