"""Coding agents and desktop clients: their settings, and their hooks."""
