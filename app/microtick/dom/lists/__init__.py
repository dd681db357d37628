"""Keyed lists: the diff of their keys, their rows, and the fewest DOM moves."""
