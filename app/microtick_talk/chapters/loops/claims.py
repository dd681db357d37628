"""What the talk says of endless loops, and of when microtasks run."""

from ...experiments import Result
from ...numbers import count, duration
from ...verdicts import Claim, Finding, verdict
from .experiment import LABELS


def frozen(run: Result) -> bool:
    return bool(run["frames_during"] == run["timers_during"] == 0)


def _frames(result: Result, *kinds: str) -> str:
    seen = [f"{LABELS[k].lower()}, {result['loops'][k]['frames_during']}" for k in kinds]
    return f"Frames in {duration(result['ms'])}: {'; '.join(seen)}."


def _busy_and_timer(result: Result) -> Finding:
    runs = result["loops"]
    return Finding(
        verdict(frozen(runs["busy"]) and not frozen(runs["timer"])),
        f"{_frames(result, 'busy', 'timer')} Each step must return, and schedule the next.",
    )


def _promise(result: Result) -> Finding:
    runs = result["loops"]
    return Finding(verdict(frozen(runs["promise"])), _frames(result, "promise", "literal"))


def last_step(result: Result) -> Finding:
    between = result["by_browser"][1].startswith("microtask")
    return Finding(
        verdict(True, caveat=between or result["frames"] < result["checkpoints"]),
        f"They {'also ran' if between else 'did not run'} between two listeners, and "
        f"{result['checkpoints']} rounds of them brought {count(result['frames'], 'frame')}.",
    )


CLAIMS = [
    Claim(
        "talk",
        "An endless loop freezes the page; the same through setTimeout(0) does not.",
        "loops",
        _busy_and_timer,
        "Holds if the first lets no frame and no timer through, and the second does.",
    ),
    Claim(
        "talk",
        "The same loop through a resolved promise freezes it again.",
        "loops",
        _promise,
        "Holds if no frame and no timer gets through.",
    ),
    Claim(
        "talk",
        "Microtasks are the last step before rendering.",
        "checkpoints",
        last_step,
        "With a caveat if they also run at other times, or no frame need follow.",
    ),
]
