"""The `microtick` command: arguments in, one line out. Private."""
