"""The recorded race, for a reader who presses nothing: a ball that moves only at its frames."""

from itertools import pairwise

from microtick import View, html

from ...measuring.experiments import Result

_MISSED_MS = 50  # a shorter wait for a frame is drawn as steady movement


def replay(run: Result, others: list[Result], colour: str) -> View:
    """Time runs from left to right. CSS moves the ball, so this costs the page's thread nothing."""
    start = max(each["frames_ms"][0] for each in others)
    length = min(each["frames_ms"][-1] for each in others) - start
    frames = [at - start for at in run["frames_ms"] if start <= at <= start + length]
    stops = [
        f"{since / length:.3f} {since / length:.1%} {until / length:.1%}, "
        f"{until / length:.3f} {until / length:.1%}"
        for since, until in pairwise(frames)
        if until - since > _MISSED_MS
    ]
    easing = ", ".join(["0", *stops, "1"])
    count = f"left: {-start / length:.1%}; width: {run['ms'] / length:.1%}"
    return html(t"""
        <span class="track replay" aria-hidden="true"
            style="--length: {length}ms; --easing: linear({easing})">
            <svg viewBox="0 0 {length} 1" preserveAspectRatio="none">
                <path d={"".join(f"M{at} 0v1" for at in frames)} /></svg>
            <i class={colour} style={count}></i><span class="ball"></span></span>""")
