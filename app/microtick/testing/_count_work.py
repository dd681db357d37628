"""count_work, and its result."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Iterator
from typing import TYPE_CHECKING, Any, overload

from ..timing import without_a_loop
from ..timing.verdicts import NOISY
from .browser.playwright_calls import is_async
from .counting.tally import FIELDS, LEAKS, counted_records, figures_of, visit_twice
from .explaining.differences import change, differences, number, what_varied
from .judging.bounds import check_bounds, check_fraction
from .judging.counts import WORSE, judged
from .judging.entry import Entry
from .judging.gaps import left_work_undone, pace_of
from .measuring.missed_work import notes_on
from .measuring.probe import Conditions
from .measuring.sampler import Contestant
from .reports.results import add_result, checked_name, heading

if TYPE_CHECKING:
    from playwright import async_api, sync_api

_MOST_VARIED = 3
_NOT_OBSERVED = "the page runs no microtick app", "each repetition loads a new document"


class Work:
    """What one action cost: the mean of six, so a count may have a fraction."""

    js_steps: float
    """Calls of the page's JavaScript functions, and runs of their blocks."""
    python_steps: float | None
    """Calls, jumps and branches of Python. None on a page without microtick."""
    layouts: float
    """Layouts, forced ones included."""
    styled_elements: float
    """The elements whose style was computed again."""
    leaked_nodes: float | None
    """The DOM nodes that each repetition leaves behind. None if it loads a new document."""
    leaked_listeners: float | None
    """The event listeners that it leaves behind."""

    def __init__(self, figures: dict[str, Any]) -> None:
        vars(self).update({field: figures[field] for field in FIELDS})
        # The least and the most of each field, which differ if the page is not deterministic.
        self.ranges: dict[str, tuple[float, float]] = {
            field: (low, high) for field, (low, high) in figures["ranges"].items()
        }
        self.varied = what_varied(figures)
        self._figures, self._entry = figures, Entry()

    def _shown(self, field: str) -> str:
        low, high = self.ranges[field]
        spread = f" ({number(low)} to {number(high)})" * (low != high)
        return f"{number(self._figures[field])}{spread}"

    def _lines(self) -> Iterator[str]:
        yield ", ".join(f"{field} {self._shown(field)}" for field in FIELDS if field in self.ranges)
        yield from (f"varied: {function}" for function in self.varied[:_MOST_VARIED])
        if len(self.varied) > _MOST_VARIED:
            yield f"and {len(self.varied) - _MOST_VARIED:,} more functions varied"

    def __repr__(self) -> str:
        return f"<Work {'; '.join(self._lines())}>"

    def expect(self, **at_most: float) -> None:
        """Raise AssertionError, with its functions, if a count is surely over its bound."""
        __tracebackhide__ = True
        check_bounds(at_most, FIELDS)
        faults = []
        for field, bound in at_most.items():
            if field not in self.ranges:
                faults.append(f"{field} could not be observed: {_NOT_OBSERVED[field in LEAKS]}.")
            elif self.ranges[field][0] > bound:
                faults.append(
                    f"{field} was {self._shown(field)}, and at most {bound:,} was expected."
                )
            elif self.ranges[field][1] > bound:
                self._entry.too_noisy(f"{field} is at most {bound:,}")
        if faults:
            counted = "Counted: " + "\n".join(self._lines())
            raise self._entry.failure([*faults, "", counted, *differences({}, self._figures, "")])

    def expect_no_more(self, *, than: Work, by: float = 0) -> None:
        """Raise AssertionError, with the difference, if a count surely rose by more than `by`."""
        __tracebackhide__ = True
        if not isinstance(than, Work):
            raise TypeError(f"than must be a result of count_work, not {than!r:.80}")
        check_fraction(by)
        name = than._figures["name"]
        where = f"on {name}" if name not in (None, self._figures["name"]) else "before"
        rows, notes = judged(than._figures, self._figures, by)
        self._entry.lines += notes
        for row in rows:
            if row.verdict == NOISY:
                self._entry.too_noisy(f"{row.figure} is more than {where}")
        if left_work_undone(than._figures["pace"], self._figures["pace"]):
            self._entry.too_noisy(f"it does more than {where}, since it leaves a later timer")
        if faults := [
            f"{row.figure} was {number(row.after or 0)}, and {number(row.before or 0)} {where}"
            f"{change(row.before, row.after, ': {}')}."
            for row in rows
            if row.verdict == WORSE
        ]:
            allowed = [f"A rise of {100 * by:g}% is allowed."] * (by > 0)
            found = differences(than._figures, self._figures, where)
            raise self._entry.failure([*faults, *allowed, *notes, *found])


@overload
def count_work(
    page: sync_api.Page,
    url: str,
    action: Callable[[sync_api.Page], object],
    *,
    name: str | None = ...,
    setup: Callable[[sync_api.Page], object] | None = ...,
    timeout_ms: float = ...,
) -> Work: ...


@overload
def count_work(
    page: async_api.Page,
    url: str,
    action: Callable[[async_api.Page], object],
    *,
    name: str | None = ...,
    setup: Callable[[async_api.Page], object] | None = ...,
    timeout_ms: float = ...,
) -> Coroutine[Any, Any, Work]: ...


def count_work(
    page: Any,
    url: str,
    action: Callable[[Any], object],
    *,
    name: str | None = None,
    setup: Callable[[Any], object] | None = None,
    timeout_ms: float = 30_000,
) -> Work | Coroutine[Any, Any, Work]:
    """Open `url`, and count what `action(page)` costs. With an async page, await the result.

    `setup(page)` runs before each action, and is not counted.
    """
    awaited = is_async(page)
    if not isinstance(url, str):
        raise TypeError(f"count_work opens the page itself, and needs its URL, not {url!r:.80}")
    browser = page.context.browser
    if browser is not None and browser.browser_type.name != "chromium":
        raise RuntimeError(f"count_work needs Chromium, and this is {browser.browser_type.name}.")
    conditions = Conditions(timeout_ms, 1, needs_wall_clock=False, needs_cpu_time=False)
    work = _count_work(Contestant.on(page, action, setup), url, conditions, checked_name(name))
    return work if awaited else without_a_loop(work)


async def _count_work(
    contestant: Contestant, url: str, conditions: Conditions, name: str | None
) -> Work:
    visits = await visit_twice(contestant, url, conditions)
    records = counted_records(visits)
    about = heading("count_work", name, contestant.page, conditions, records[-1])
    result = Work(about | figures_of(visits) | {"pace": pace_of(records)})
    result._entry = add_result(result._figures, [*result._lines(), *notes_on(records[-1])])
    return result
