"""Where the reader or the speaker is, and what Page Down and Page Up do."""

from collections.abc import Callable

import js
from microtick import Computed, Signal, flush

from .. import contents
from ..browser import drop_caret
from ..essay import mounting
from ..measuring.experiments import running
from ..session_storage import kept
from ..slides import Press, paths_in_the_deck, presented
from . import setup
from .decks import URL_PREFIX, Entry

_NEAR_PX = 80

chapter = Signal("headline")
index = Signal(0)
began: Signal[float] = kept("began", 0.0)  # Date.now() at the first press, for the speaker's clock
last_slide: Signal[str] = kept("slide", "", resets=False)  # its URL, once this tab has presented


class _Visit:
    """What has happened since the deck came to its present slide."""

    has_come_back = False  # by Page Up, and has not gone forward since
    left_at: float | None = None  # how far the essay was scrolled, if the speaker has gone there


def entries() -> list[Entry]:
    return setup.entries()


@Computed
def shown() -> Entry | None:
    return entries()[index.value] if presented.value else None


def _next_press(entry: Entry) -> Press | None:
    return next((press for press in entry.slide.presses if press.upcoming()), None)


@Computed
def upcoming() -> str:
    """What Page Down would do."""
    if (entry := shown.value) is None:
        return "Starts presenting"
    if running.value is not None:
        return "Nothing until the demo ends. Esc cancels it"
    if (press := _next_press(entry)) is not None:
        return press.upcoming() or ""
    if entry is entries()[-1]:
        return "Nothing: this is the end"
    return f"Goes on to “{entries()[index.value + 1].slide.title.replace('`', '')}”"


def show(number: int) -> None:
    """Present the slide with this number, counted from 0."""
    entry = entries()[number]
    presented.value, index.value, chapter.value = True, number, entry.chapter
    _Visit.has_come_back, _Visit.left_at = False, None
    last_slide.value, paths_in_the_deck.value = entry.url, frozenset(e.path for e in entries())
    js.history.replaceState(None, "", entry.url)
    for press in entry.slide.presses:
        press.arrive()
    flush()
    drop_caret()
    js.window.scrollTo(0, 0)


def forward() -> None:
    if (entry := shown.peek()) is None:
        return
    if not began.peek():
        began.value = float(js.Date.now())
    if (press := _next_press(entry)) is not None:
        _Visit.has_come_back = False
        press.forward()
    elif index.peek() + 1 < len(entries()):
        show(index.peek() + 1)


def back() -> None:
    """Undo one press. A slide that the speaker has only come back to is rewound as a whole."""
    if (entry := shown.peek()) is None:
        return

    for press in reversed(entry.slide.presses):
        if press.back():
            while _Visit.has_come_back and press.rewinds_at_once and press.back():
                pass
            return
    if index.peek():
        show(index.peek() - 1)
        _Visit.has_come_back = True


def to_start() -> None:
    show(0)


def to_end() -> None:
    show(len(entries()) - 1)


def _first(*tests: Callable[[Entry], bool]) -> int:
    """The number of the first slide that passes the first test that any slide passes, or 0."""
    numbered = list(enumerate(entries()))
    return next((n for test in tests for n, entry in numbered if test(entry)), 0)


def resume() -> None:
    """Present the slide at which this tab left the deck, however the essay has been scrolled."""
    if not presented.peek():
        show(_first(lambda entry: entry.url == last_slide.peek()))


def go_to(name: str) -> None:
    """To the start of a chapter, in the deck or in the essay."""
    if presented.peek():
        show(_first(lambda entry: entry.chapter == name))
        return
    chapter.value = name
    flush()
    js.document.getElementById(name).scrollIntoView()


def follow_url(_: object = None, *, scroll: bool = True) -> None:
    fragment = js.location.hash
    name, *rest = fragment[1:].split("/")
    if name == URL_PREFIX[1:]:
        show(
            _first(
                lambda entry: entry.url == fragment,
                lambda entry: [entry.chapter] == rest[:1],
            )
        )
    elif name in contents.CHAPTERS:
        mounting.show_all(f"#{name} > .figure > [data-figure]")
        if name == "lab":  # its fragment may hold a program, which the deck's would replace
            contents.load(name).open_link()
        if scroll or fragment != f"#{name}":  # which is no element's id
            go_to(name)


def _leave_deck(entry: Entry) -> None:
    presented.value = False
    js.history.replaceState(None, "", f"#{entry.chapter}")
    go_to(entry.chapter)
    home = js.document.getElementById(mounting.home_id(entry.slide.figure))
    if home and not home.closest("details") and entry.slide.figure != "headline/race":
        home.scrollIntoView()
    _Visit.left_at = js.scrollY


def toggle() -> None:
    """Between the deck and the essay, at the same figure."""
    if (entry := shown.peek()) is not None:
        _leave_deck(entry)
    elif _Visit.left_at is not None and abs(js.scrollY - _Visit.left_at) < _NEAR_PX:
        show(index.peek())
    elif js.scrollY < _NEAR_PX:
        show(0)
    else:
        boxes = js.document.querySelectorAll(f"#{chapter.peek()} > .figure > [data-figure]")
        path = next(
            (b.dataset.figure for b in boxes if b.getBoundingClientRect().bottom > 160), None
        )
        show(_first(lambda e: e.slide.figure == path, lambda e: e.chapter == chapter.peek()))
