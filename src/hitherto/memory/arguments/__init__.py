"""Validate the arguments of public calls, and convert them to internal values."""
