"""Puts a replay together: the code, the drawing of the loop, a sentence, and the controls."""

from collections.abc import Callable, Collection
from typing import Any

from microtick import View, html

from ..widgets import prose
from .playback import Playback
from .wording import narrate

_SPEEDS = (0.5, 1, 2, 4, 16)


def story(
    id: str,
    playback: Playback,
    parts: Collection[str],
    instead: Callable[[], str | None] = lambda: None,
) -> View:
    """What has just happened, and why. `instead` may give another sentence."""

    def sentence() -> list[object]:
        now = playback.moment.value
        return prose(instead() or ("" if now is None else narrate(now, parts)))

    return html(t"""
        <p class="story" id="{id}-story"
            aria-live={(lambda: "off" if playback.playing.value else "polite")}
            ><span>{sentence}</span></p>""")


def _position(playback: Playback) -> str:
    return f"Step {playback.step.value + 1:,} of {playback.last.value + 1:,}"


def scrubber(id: str, playback: Playback) -> View:
    return html(t"""
        <input id="{id}-scrubber" class="scrubber" type="range" min="0" max={playback.last}
            .value={playback.step}
            oninput={(lambda event: playback.seek(int(event.target.value)))}
            aria-label="Step" aria-valuetext={(lambda: _position(playback))}>""")


def speed(id: str, playback: Playback) -> View:
    def choose(event: Any) -> None:
        playback.speed.value = float(event.target.value)

    speeds = [html(t"<option value={s} selected={s == 1}>{s}×</option>") for s in _SPEEDS]
    return html(t'<select id="{id}-speed" aria-label="Speed" onchange={choose}>{speeds}</select>')


def play_button(id: str, playback: Playback, again: str = "Play from the start") -> View:
    def text() -> str:
        return "Pause" if playback.playing.value else again if playback.is_over.value else "Play"

    return html(t"""
        <button id="{id}-play" class="primary play" onclick={playback.toggle}
            aria-keyshortcuts="k">{text}</button>""")


def transport(id: str, playback: Playback, *more: object) -> View:
    return html(t"""
        <div class="transport" role="group" aria-label="Replay">{play_button(id, playback)}
            <button id="{id}-back" onclick={(lambda: playback.move(-1))}
                aria-keyshortcuts="ArrowLeft" aria-label="Previous step">←</button>
            <button id="{id}-forward" onclick={(lambda: playback.move(1))}
                aria-keyshortcuts="ArrowRight" aria-label="Next step">→</button>
            <span id="{id}-position" class="position">{(lambda: _position(playback))}</span>
            {list(more)}
        </div>""")
