"""A ball that the main thread moves, and a box to type in. Both stop when the thread is busy."""

from typing import Any

import js
from microtick import Effect, View, flush, html

from ..measuring.experiments import Runner, running
from ..slides import presented


def _has_keyboard() -> bool:
    return not js.matchMedia("(pointer: coarse)").matches


def invite_typing(figure: Any) -> None:
    """In the essay, a run that is started by a button gives the figure's box the focus for good."""
    box = figure.querySelector(".heartbeat input")
    if box and running.peek() is not None and not presented.peek() and _has_keyboard():
        flush()  # the box may show only once a run has started
        box.value = ""
        box.focus(preventScroll=True)


def heartbeat(id: str, runner: Runner) -> View:
    """CSS moves the ball by a property that needs the page's thread, so a freeze stops it.

    On a slide, the box has the focus while `runner` runs. Then the keys are the speaker's again.
    """

    def offer(box: Any) -> None:
        @Effect
        def take_focus() -> object:
            if running.value is not runner or not box.matches("#stage *") or not _has_keyboard():
                return None
            before, box.value = js.document.activeElement, ""
            box.focus(preventScroll=True)

            def give_back() -> None:  # but not in the middle of a word, whose letters would act
                if box.matches(":focus") and not box.value and before.id != id:
                    box.blur()
                    before.focus(preventScroll=True)

            return give_back

    return html(t"""
        <div class="heartbeat">
            <div class="pulse" role="img" aria-label="A ball that moves unless the page is frozen">
                <i></i></div>
            <input id={id} ref={offer} aria-label="Type here to feel a freeze"
                placeholder="Try typing here" autocomplete="off">
        </div>""")
