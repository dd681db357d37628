"""The one drawing of the event loop, for every chapter and the lab. A recording drives it."""

from .picture import PICTURES, Guess, Picture, dom_writes, language, painted, printed
from .playback import Playback
from .programs import LANGUAGES, Program

__all__ = [
    "LANGUAGES",
    "PICTURES",
    "Guess",
    "Picture",
    "Playback",
    "Program",
    "dom_writes",
    "language",
    "painted",
    "printed",
]
