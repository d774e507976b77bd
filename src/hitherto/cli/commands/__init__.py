"""The commands. `cli.app` lists them."""
