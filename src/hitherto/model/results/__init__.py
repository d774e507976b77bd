"""What the calls and commands return."""
