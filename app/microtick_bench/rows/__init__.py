"""A keyed table."""
