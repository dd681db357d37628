"""A ball that the main thread moves, and a box to type in. Both stop when the thread is busy."""

from microtick import View, html


def heartbeat(id: str) -> View:
    """js/page.js moves every ball in view, so that Python has no work in a frame that it times."""
    return html(t"""
        <div class="heartbeat">
            <div class="pulse" role="img" aria-label="A ball that moves unless the page is frozen">
                <i></i></div>
            <input id={id} aria-label="Type here to feel a freeze"
                placeholder="Type during a run" autocomplete="off">
        </div>""")
