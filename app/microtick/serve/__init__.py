"""Serves sites from memory, on loopback. Private."""
