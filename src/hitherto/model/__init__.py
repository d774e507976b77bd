"""Plain frozen values and errors. No I/O."""
