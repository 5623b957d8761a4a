"""One module a command, which holds the click command of its own name."""
