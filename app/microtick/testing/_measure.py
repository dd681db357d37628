"""measure, and its result."""

from __future__ import annotations

from typing import Any

from ..timing import without_a_loop
from .browser.playwright_calls import is_async
from .explaining.failure_text import explanation, listed
from .explaining.hot_functions import culprits
from .judging.bounds import Figures, Values, are_about_the_longest_block, faults, values_of
from .judging.entry import Entry
from .judging.gaps import pace_of
from .measuring.missed_work import acted_elsewhere, notes_on, warn
from .measuring.probe import Conditions, Probe
from .measuring.record import Record, add_cpu
from .measuring.trace import Trace
from .reports.results import add_result, checked_name, heading, timed


class Measurement(Figures):
    """What a page did during a `with` block."""

    def __init__(
        self, page: Any, timeout_ms: float, name: str | None = None, cpu_slowdown: float = 1
    ) -> None:
        self._is_async = is_async(page)
        self._page, self._name = page, checked_name(name)
        self._conditions = Conditions(timeout_ms, cpu_slowdown)
        self._probe: Probe | None = Probe(page, self._conditions)
        self._trace = Trace(page)
        self._finished: Record | None = None
        self._entry = Entry()

    @property
    def _record(self) -> Record:
        if self._finished is None:
            raise RuntimeError("A measurement has its figures only after its `with` block.")
        return self._finished

    def _values(self) -> Values:
        return values_of(self._record)

    def expect(self, **at_most: float) -> None:
        """Raise AssertionError, with what happened, unless each figure is within its bound."""
        __tracebackhide__ = True
        if found := faults(at_most, self._values(), self._record):
            lines = [*found.values(), "", f"Measured: {listed(self._values())}"]
            lines += culprits(self._record, longest_only=are_about_the_longest_block(found))
            raise self._entry.failure([*lines, *explanation(self._record, self._name)])

    def __repr__(self) -> str:
        return f"<Measurement {listed(self._values()) if self._finished else 'not finished'}>"

    async def _enter(self, *, awaited: bool) -> Measurement:
        if awaited != self._is_async:
            api, form = ("async", "async with") if self._is_async else ("sync", "with")
            raise TypeError(
                f"This page is of Playwright's {api} API. Write `{form} measure(page)`."
            )
        if self._probe is None:
            raise RuntimeError("A measurement is made once. Call measure(page) again.")
        await self._trace.start()
        try:
            await self._probe.start(explain=True)
        except BaseException:
            await self._trace.stop()
            raise
        return self

    async def __aenter__(self) -> Measurement:
        return await self._enter(awaited=True)

    async def __aexit__(self, failure: object, *_: object) -> None:
        __tracebackhide__ = True
        probe, self._probe = self._probe, None
        assert probe is not None
        try:
            if failure is not None:
                return
            record = await probe.finish()
        finally:
            await probe.close()
            await self._trace.stop()
        add_cpu([record], self._trace)
        self._trace.events.clear()
        self._finished = record
        if acted_elsewhere(self._page, record):
            warn(
                f"The measured page, {self._page.url}, did nothing. Is the action on another page?"
            )
        about = heading("measure", self._name, self._page, self._conditions, record)
        figures = about | self._values() | {"pace": pace_of([record])} | timed([record])
        self._entry = add_result(figures, [listed(self._values()), *notes_on(record)])

    def __enter__(self) -> Measurement:
        return without_a_loop(self._enter(awaited=False))

    def __exit__(self, failure: object, *_: object) -> None:
        __tracebackhide__ = True
        try:
            without_a_loop(self.__aexit__(failure))
        except (AssertionError, RuntimeError) as error:
            raise error.with_traceback(None) from None  # the message is all that there is to say


def measure(
    page: Any, *, name: str | None = None, cpu_slowdown: float = 1, timeout_ms: float = 10_000
) -> Measurement:
    """Measure the actions in a `with` or `async with` block, until the page has settled."""
    return Measurement(page, timeout_ms, name, cpu_slowdown)
