"""The three decks: which slides each has, and the minute at which each slide starts."""

from functools import cache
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
        "choosing": "table",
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
        "choosing": "loop table",
    },
}
_SUMMARY = "choosing"  # every deck ends on it


class Entry(NamedTuple):
    """A slide in its place in a deck."""

    chapter: str
    slide: Slide
    start_s: int  # in the running order

    @property
    def url(self) -> str:
        return f"{URL_PREFIX}/{self.chapter}/{self.slide.name}"


def _slides(chapter: str, names: str | None) -> list[Slide]:
    by_name = {slide.name: slide for slide in contents.load(chapter).SLIDES}
    return [by_name[name] for name in (by_name if names is None else names.split())]


@cache
def deck(minutes: int | None) -> list[Entry]:
    """A shorter deck, or for None the one with every slide. This imports its chapters."""
    whole = dict.fromkeys(sorted(contents.CHAPTERS, key=lambda chapter: chapter == _SUMMARY))
    entries, seconds = [], 0
    for chapter, names in (whole if minutes is None else SHORTER[minutes]).items():
        for slide in _slides(chapter, names):
            entries.append(Entry(chapter, slide, seconds))
            seconds += slide.seconds
    return entries
