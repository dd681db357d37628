"""Where the visitor or the speaker is, and what Page Down and Page Up do."""

import asyncio
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import js
from microtick import Computed, Signal, flush

from .. import contents
from ..experiments import running
from ..figure import Picture
from ..kept import kept
from ..steps import Press, Step, presented

PREFIX = "#present"


class Slide(NamedTuple):
    chapter: str
    step: Step
    start_s: int  # in the running order

    @property
    def url(self) -> str:
        return f"{PREFIX}/{self.chapter}/{self.step.name}"


chapter = Signal("headline")
index = Signal(0)
began: Signal[float] = kept("began", 0.0)  # Date.now() at the first press, for the speaker's clock
_background: list[asyncio.Task[None]] = []


@cache
def slides() -> list[Slide]:
    """Every step of the talk. The first call imports all the chapters."""
    found, seconds = [], 0
    for name in contents.TITLES:
        for step in contents.load(name).STEPS:
            found.append(Slide(name, step, seconds))
            seconds += step.seconds
    return found


def pictures() -> list[Picture]:
    return [p for slide in slides() for p in slide.step.presses if isinstance(p, Picture)]


@Computed
def shown() -> Slide | None:
    return slides()[index.value] if presented.value else None


def _next_press(slide: Slide) -> Press | None:
    return next((press for press in slide.step.presses if press.upcoming()), None)


@Computed
def upcoming() -> str:
    """What Page Down would do."""
    if (slide := shown.value) is None:
        return "Starts presenting"
    if running.value is not None:
        return "Nothing until the demo ends. Esc cancels it"
    if (press := _next_press(slide)) is not None:
        return press.upcoming() or ""
    following = slides()[index.value + 1 : index.value + 2]
    return (
        f"Goes on to “{following[0].step.title.replace('`', '')}”"
        if following
        else "Nothing: this is the end"
    )


def show(number: int) -> None:
    """Present the step with this number, counted from 0."""
    slide = slides()[number]
    if not presented.peek() and not _background:
        _background.append(asyncio.create_task(_record_all()))
    presented.value, index.value, chapter.value = True, number, slide.chapter
    js.history.replaceState(None, "", slide.url)
    for press in slide.step.presses:
        press.arrive()
    flush()
    js.window.scrollTo(0, 0)


async def _record_all() -> None:
    """Ahead of time, so that no picture keeps the speaker waiting, and the handout has them all."""
    for picture in pictures():
        await picture.recorded()


def forward() -> None:
    if (slide := shown.peek()) is None:
        return
    if not began.peek():
        began.value = float(js.Date.now())
    if (press := _next_press(slide)) is not None:
        press.forward()
    elif index.peek() + 1 < len(slides()):
        show(index.peek() + 1)


def back() -> None:
    slide = shown.peek()
    if slide and not any(press.back() for press in reversed(slide.step.presses)) and index.peek():
        show(index.peek() - 1)


def _number(matches: Callable[[Slide], bool]) -> int | None:
    return next((number for number, slide in enumerate(slides()) if matches(slide)), None)


def go_to(name: str) -> None:
    """To the start of a chapter, in the deck or on the page."""
    if presented.peek():
        show(_number(lambda slide: slide.chapter == name) or 0)
        return
    chapter.value = name
    flush()
    js.document.getElementById(name).scrollIntoView()


def follow_url(_: object = None, *, scroll: bool = True) -> None:
    fragment = js.location.hash
    name = fragment[1:].split("/")[0]
    if name == PREFIX[1:]:
        found = _number(lambda slide: slide.url == fragment)
        show(
            found
            or _number(lambda slide: f"{fragment}/".startswith(f"{PREFIX}/{slide.chapter}/"))
            or 0
        )
    elif name in contents.TITLES:
        if name == "lab":  # its fragment may hold a program, which the deck's would replace
            contents.load(name).open_link()
        if scroll or fragment != f"#{name}":  # which is no element's id
            go_to(name)


def toggle() -> None:
    """Between the deck and the page, at the same step."""
    if (slide := shown.peek()) is not None:
        presented.value = False
        js.history.replaceState(None, "", f"#{slide.chapter}")
        go_to(slide.chapter)
        if slide.step is not contents.load(slide.chapter).STEPS[0]:
            js.document.getElementById(f"step-{slide.chapter}-{slide.step.name}").scrollIntoView()
        return
    steps = js.document.querySelectorAll(f"#{chapter.peek()} .step")
    in_view = next((s.id for s in steps if s.getBoundingClientRect().bottom > 160), "")
    at_top = js.scrollY < 80
    found = _number(lambda slide: f"step-{slide.chapter}-{slide.step.name}" == in_view)
    show(0 if at_top else found or _number(lambda slide: slide.chapter == chapter.peek()) or 0)
