"""The puzzles, from easy to hard. None holds its answer: that comes from running it."""

from . import easy, hard, medium
from .puzzle import Puzzle

LEVELS = {"Easy": easy.PUZZLES, "Medium": medium.PUZZLES, "Hard": hard.PUZZLES}
PUZZLES = {puzzle.name: puzzle for level in LEVELS.values() for puzzle in level}

__all__ = ["LEVELS", "PUZZLES", "Puzzle"]
