"""What starts the reads from the host: in Chromium, on Node, and with no event loop."""
