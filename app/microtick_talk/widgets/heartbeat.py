"""A ball that the main thread moves, and a box to type in. Both stop when the thread is busy."""

from typing import Any

import js
from microtick import Effect, View, html

from ..experiments import Runner, running


def heartbeat(id: str, runner: Runner) -> View:
    """CSS moves the ball by a property that needs the page's thread, so a freeze stops it.

    While `runner` runs, the box has the focus, so that one can simply type.
    """

    def offer(box: Any) -> None:
        @Effect
        def take_focus() -> object:
            if running.value is not runner or js.matchMedia("(pointer: coarse)").matches:
                return None
            before, box.value = js.document.activeElement, ""
            if not box.matches("#stage *, [data-figure]:focus-within *"):
                return None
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
