"""What the loader runs in Python, so that a visit starts faster. Private."""

from . import bytecode, deferred, snapshot

__all__ = ["bytecode", "deferred", "snapshot"]
