"""What the talk says of endless loops, and of when microtasks run."""

from ...measuring.experiments import Result
from ...measuring.numbers import count, duration
from ...measuring.verdicts import Claim, Finding, verdict
from .experiment import LABELS


def frozen(run: Result) -> bool:
    return bool(run["frames_during"] == run["timers_during"] == 0)


def _frames(result: Result, *kinds: str) -> str:
    frames = {kind: count(result["loops"][kind]["frames_during"], "frame") for kind in kinds}
    seen = [f"{LABELS[kind].lower()} let {frames[kind]} through" for kind in kinds]
    return f"In {duration(result['ms'])}, {', and '.join(seen)}."


def _busy_and_timer(result: Result) -> Finding:
    runs = result["loops"]
    return Finding(
        verdict(frozen(runs["busy"]) and not frozen(runs["timer"])),
        f"{_frames(result, 'busy', 'timer')} Each step must return after it sets a timer.",
    )


def _promise(result: Result) -> Finding:
    runs = result["loops"]
    return Finding(verdict(frozen(runs["promise"])), _frames(result, "promise", "literal"))


def last_step(result: Result) -> Finding:
    between = result["by_browser"][1].startswith("microtask")
    is_first = result.get("before_the_frame", True)  # a tab's kept result may be from before this
    return Finding(
        verdict(is_first, caveat=between or result["frames"] < result["checkpoints"]),
        f"Microtasks {'also ran' if between else 'did not run'} between two listeners. Their queue "
        f"was emptied {result['checkpoints']} times, with {count(result['frames'], 'frame')} "
        "in that time.",
    )


CLAIMS = [
    Claim(
        "talk",
        "An endless loop freezes the page, but not if each step goes through setTimeout(0).",
        "loops",
        _busy_and_timer,
        "Holds if the while loop lets no frame and no timer through, and the chain of timers does.",
    ),
    Claim(
        "talk",
        "A loop that goes through a resolved promise freezes the page again.",
        "loops",
        _promise,
        "Holds if no frame and no timer gets through.",
    ),
    Claim(
        "talk",
        "Microtasks are the last step before rendering.",
        "checkpoints",
        last_step,
        "Holds if a microtask runs before a frame that was asked for first. It gets a caveat if "
        "they also run at other times, or if no frame need follow.",
    ),
]
