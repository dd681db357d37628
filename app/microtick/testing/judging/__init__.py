"""Decides whether a result passes: against bounds, another contestant, or a baseline."""
