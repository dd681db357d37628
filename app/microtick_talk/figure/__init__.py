"""The one figure of the event loop, for every chapter and the lab. A recording drives it."""

from .drawing import ALL_PARTS, figure
from .picture import Guess, Picture, guessing, language, painted, printed
from .playback import Playback
from .programs import LANGUAGES, Program

__all__ = [
    "ALL_PARTS",
    "LANGUAGES",
    "Guess",
    "Picture",
    "Playback",
    "Program",
    "figure",
    "guessing",
    "language",
    "painted",
    "printed",
]
