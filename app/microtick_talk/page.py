"""Starts the page: the essay, its figures as they come into view, and the deck."""

from typing import Any

import js
from microtick import import_js, listen, mount
from pyodide.ffi import create_proxy

from . import essay, session_storage
from .deck import actions, frame, place, setup, speaker
from .deck.keys import Keys
from .essay import mounting
from .figure import guess
from .measuring import experiments
from .slides import presented

# index.html sets it, if Python dies.
_restarted = session_storage.kept("restarted", False, resets=False)


def _scrolled_to(chapter: str) -> None:
    if not presented.peek():
        place.chapter.value = chapter


def _keep_in_url(chapter: str, _: str) -> None:
    """An address that names something inside the chapter stays."""
    named = js.document.getElementById(js.location.hash[1:].split("/")[0])
    if not presented.peek() and not (named and named.closest(f"#{chapter}")):
        js.history.replaceState(None, "", f"#{chapter}")


async def _run_for_a_script(request: str) -> str:
    """`microtick.run`. The result must show, even in a figure that has not been seen yet."""
    return await experiments.run_as_json(
        request, before=lambda chapter: mounting.show_all(f'[data-figure^="{chapter}/"]')
    )


async def start() -> None:
    loading = import_js("./js/page.js")
    session_storage.read_all()
    is_prerendered = bool(js.document.querySelector("main > section"))
    if not is_prerendered:  # in the build, and under `microtick serve`
        chapters = await essay.view()
        mount("main", lambda: chapters)
        mounting.show_all()
    mounting.show("headline/race")  # the first screen, and its hooks
    place.chapter.subscribe(_keep_in_url)
    mount("#menu", frame.menu)
    mount("#around", lambda: frame.around(js.document.documentElement))
    actions.say(setup.read_address())
    place.follow_url(scroll=not is_prerendered)  # else the browser has, and the visitor read on
    listen("window", "hashchange", place.follow_url)

    page: Any = await loading
    keys = Keys(page)
    keys.start()
    speaker.connect(page, keys.from_speaker)
    page.beat()
    mounting.show_all("[data-figure]:has([aria-busy])")  # pressed while Python loaded
    page.watchPictures(create_proxy(lambda paths: guess.ahead.set(frozenset(paths.split()))))
    page.watchPage(create_proxy(mounting.show), create_proxy(_scrolled_to))
    js.dispatchEvent(js.CustomEvent.new("talk-ready", detail=create_proxy(_run_for_a_script)))
    if _restarted.peek():
        _restarted.value = False
        js.dispatchEvent(js.Event.new("talk-restarted"))
        actions.say("Python crashed, so the page has started again. Your results are kept.")
