"""The talk: an app like any other, which `microtick talk` builds and serves. Private."""

from pathlib import Path

FOLDER = Path(__file__).parent
