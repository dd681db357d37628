"""Runs functions of the app in other threads, each with a Python of its own."""

from ._workers import Worker, run

__all__ = ["Worker", "run"]
