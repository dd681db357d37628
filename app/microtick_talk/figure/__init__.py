"""The one drawing of the event loop, for every chapter and the lab. A recording drives it."""

from .card import card, puzzle
from .guess import Guess, dom_writes, painted, printed, written
from .languages import LANGUAGES, language
from .picture import PICTURES, Picture
from .playback import Playback
from .programs import Program

__all__ = [
    "LANGUAGES",
    "PICTURES",
    "Guess",
    "Picture",
    "Playback",
    "Program",
    "card",
    "dom_writes",
    "language",
    "painted",
    "printed",
    "puzzle",
    "written",
]
