"""The replay of the last run, in the language that is shown."""

from typing import cast

from microtick import Computed, Signal

from ..figure import Playback, language
from ..figure.wording import colour
from ..measuring.experiments import Result
from ..session_storage import kept
from ..slides import Demo, presented
from . import programs, state
from .recorder import Replay

_END = 10**9
_position: Signal[int] = kept("lab.position", _END)


@Computed
def side() -> Result | None:
    """The part of the result that is replayed."""
    result = state.result.value
    if result and language.value == "javascript":
        return cast(Result, result["javascript"])
    return result


def _replay() -> Replay | None:
    events = side.value and side.value["events"]
    return Replay(events, brief=presented.value) if events else None


playback = Playback(_replay, _position)
# A visitor sees the outcome first. An audience is taken there.
state.last_run.subscribe(lambda *_: playback.seek(0 if presented.peek() else _END))


class RunAndReplay(Demo):
    def __init__(self) -> None:
        super().__init__(
            "Runs the program", state.lab, state.run, is_done=lambda: state.result.value is not None
        )
        programs.chosen.subscribe(lambda *_: self.arrive())
        state.last_run.subscribe(lambda *_: self.arrive())

    def upcoming(self) -> str | None:
        has_more = playback.replay.value and not playback.is_over.value
        return "The picture’s next step" if has_more else super().upcoming()

    def forward(self) -> None:
        playback.move(1) if playback.replay.peek() else super().forward()

    def back(self) -> bool:
        could = playback.step.peek() > 0
        playback.move(-1)
        return could


def marks(shown: str) -> dict[int, str]:
    """For an editor: the current line, the line that scheduled a callback, and an error's."""
    now, result = playback.moment.value, state.result.value
    ran = side.value
    if now is None or ran is None or (ran is result) != (shown == "python"):
        return {}
    found = {} if now.line is None else {now.line: "lab-current"}
    job = playback.pointed.value or now.subject or now.running
    if job is not None and job.line is not None:
        found[job.line] = f"{found.get(job.line, '')} lab-origin {colour(job)}".strip()
    if now.event["type"] in ("error", "done"):
        line = now.event.get("line") or ran["error_line"]
        found = {line: "lab-error"} if line else found
    return found
