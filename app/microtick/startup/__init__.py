"""What the loader runs in Python, so that a later visit starts faster. Private."""

from . import bytecode, snapshot

__all__ = ["bytecode", "snapshot"]
