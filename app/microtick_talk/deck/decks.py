"""The three decks: which slides each has, and the minute at which each slide starts."""

from functools import cache, lru_cache
from typing import NamedTuple

from .. import contents
from ..slides import Slide

URL_PREFIX = "#present"

# The shorter decks, by their minutes: each chapter's slides, in the order in which they are shown.
SHORTER = {
    10: {
        "headline": "title race blocking",
        "runtime": "tasks",
        "timers": "zero",
        "signal": "turns batched keep",
        "loops": "timer promise measure",
        "choosing": "table thanks",
    },
    25: {
        "headline": "title race javascript blocking keep",
        "runtime": "tasks measure keep",
        "timers": "zero lateness keep",
        "signal": "turns batched flag build keep",
        "loops": "timer promise measure slices devtools keep",
        "schedulers": "apart by-frame measure keep",
        "callbacks": "await-timer await controls keep",
        "start": "app",
        "choosing": "loop table thanks",
    },
}
_SUMMARY = "choosing"  # every deck ends on it


class Entry(NamedTuple):
    """A slide in its place in a deck."""

    chapter: str
    slide: Slide
    start_s: int  # in the running order

    @property
    def path(self) -> str:
        return f"{self.chapter}/{self.slide.name}"

    @property
    def url(self) -> str:
        return f"{URL_PREFIX}/{self.path}"


def _slides(chapter: str, names: str | None) -> list[Slide]:
    by_name = {slide.name: slide for slide in contents.load(chapter).SLIDES}
    return [by_name[name] for name in (by_name if names is None else names.split())]


@cache
def slides_of(minutes: int | None) -> list[tuple[str, Slide]]:
    """Of a shorter deck, or for None every slide, each with its chapter. This imports those."""
    whole = dict.fromkeys(sorted(contents.CHAPTERS, key=lambda chapter: chapter == _SUMMARY))
    chapters = whole if minutes is None else SHORTER[minutes]
    return [(name, slide) for name, names in chapters.items() for slide in _slides(name, names)]


def is_fixed(slide: Slide) -> bool:
    """The first and the last slide cannot be skipped. They have the credit."""
    return slide.kind == "cover"


def is_named(chapter: str, slide: Slide, names: tuple[str, ...]) -> bool:
    """A name is a chapter's, or a slide's, alone or as in "timers/zero"."""
    own = {chapter, f"{chapter}/{slide.name}"} | ({slide.name} - set(contents.CHAPTERS))
    return not is_fixed(slide) and not own.isdisjoint(names)


@lru_cache(maxsize=4)
def deck(minutes: int | None, skipped: tuple[str, ...] = ()) -> list[Entry]:
    entries, seconds = [], 0
    for chapter, slide in slides_of(minutes):
        if not is_named(chapter, slide, skipped):
            entries.append(Entry(chapter, slide, seconds))
            seconds += slide.seconds
    return entries


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
