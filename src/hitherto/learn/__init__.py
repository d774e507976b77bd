"""The write path: resolve entities, revise facts, merge and forget."""
