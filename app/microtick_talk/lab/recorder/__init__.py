"""Records a program at full speed on the real event loop, for a slow replay. See docs/lab.md."""

from .events import Event
from .javascript import with_ready
from .recording import Recording
from .replay import Job, Moment, Replay

__all__ = ["Event", "Job", "Moment", "Recording", "Replay", "with_ready"]
