"""The `microtick` command. It runs on the host, and is private."""
