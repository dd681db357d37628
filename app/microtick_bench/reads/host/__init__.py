"""Runs the contests from the host, in a browser and on Node. Private."""
