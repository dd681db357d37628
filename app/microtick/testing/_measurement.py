"""measure, and its result."""

from __future__ import annotations

from typing import Any

from ..timing import without_a_loop
from ._explaining import explanation, figure, listed
from ._playwright import is_async
from ._probe import Probe
from ._record import Record
from ._results import add_result

_HIDDEN = "the page was hidden, and a hidden page draws no frames and delays its timers"
_NO_INPUT = (
    "no key, button or wheel event reached the page. click() and press() send those; "
    "fill() and evaluate() do not"
)
_FIELDS = ("dom_writes", "renders", "longest_block_ms", "frames", "input_delay_ms", "ms")


class Measurement:
    """What a page did during a `with` block. A figure that could not be observed is None."""

    def __init__(self, page: Any, timeout_ms: float) -> None:
        self._is_async = is_async(page)
        self._probe: Probe | None = Probe(page, timeout_ms, explain=True)
        self._finished: Record | None = None

    @property
    def _record(self) -> Record:
        if self._finished is None:
            raise RuntimeError("A measurement has its figures only after its `with` block.")
        return self._finished

    @property
    def dom_writes(self) -> int:
        """Mutation records: nodes, attributes and text."""
        return self._record.writes

    @property
    def renders(self) -> int:
        """The separate batches in which the writes came."""
        return self._record.renders

    @property
    def longest_block_ms(self) -> float | None:
        """The longest stretch in which the main thread let no task through."""
        return None if self._record.hidden else self._record.longest_block.ms

    @property
    def frames(self) -> int | None:
        """The frames that drew a change, or ran a frame callback of the page's."""
        return None if self._record.hidden else len(self._record.frames)

    @property
    def input_delay_ms(self) -> float | None:
        """The longest wait of an input event."""
        return max(self._record.delays, default=None)

    @property
    def ms(self) -> float | None:
        """From the first action until the last change was painted."""
        return None if self._record.hidden else self._record.ms

    def _figures(self) -> dict[str, float | None]:
        return {name: getattr(self, name) for name in _FIELDS}

    def expect(self, **at_most: float) -> None:
        """Raise AssertionError, with what happened, unless each figure is within its bound."""
        __tracebackhide__ = True
        if not at_most or not at_most.keys() <= set(_FIELDS):
            raise TypeError(
                f"expect takes upper bounds for {', '.join(_FIELDS)}, "
                f"and got {', '.join(at_most) or 'none'}."
            )
        figures, faults = self._figures(), []
        for name, bound in at_most.items():
            if isinstance(bound, bool) or not isinstance(bound, int | float) or not bound >= 0:
                raise ValueError(f"The bound of {name} must be a number from 0 up, not {bound!r}")
            if (value := figures[name]) is None:
                why = _NO_INPUT if name == "input_delay_ms" else _HIDDEN
                faults.append(f"{name} could not be observed: {why}.")
            elif value > bound:
                faults.append(f"{name} was {figure(value)}, and at most {bound:,} was expected.")
        if faults:
            measured = f"Measured: {listed(figures)}"
            raise AssertionError("\n".join([*faults, "", measured, *explanation(self._record)]))

    def __repr__(self) -> str:
        return f"<Measurement {listed(self._figures()) if self._finished else 'not finished'}>"

    async def _enter(self, *, awaited: bool) -> Measurement:
        if awaited != self._is_async:
            api, form = ("async", "async with") if self._is_async else ("sync", "with")
            raise TypeError(
                f"This page is of Playwright's {api} API. Write `{form} measure(page)`."
            )
        if self._probe is None:
            raise RuntimeError("A measurement is made once. Call measure(page) again.")
        await self._probe.start()
        return self

    async def __aenter__(self) -> Measurement:
        return await self._enter(awaited=True)

    async def __aexit__(self, failure: object, *_: object) -> None:
        __tracebackhide__ = True
        probe, self._probe = self._probe, None
        assert probe is not None
        if failure is not None:
            await probe.abandon()
        else:
            self._finished = await probe.finish()
            add_result({"kind": "measure", **self._figures()}, listed(self._figures()))

    def __enter__(self) -> Measurement:
        return without_a_loop(self._enter(awaited=False))

    def __exit__(self, failure: object, *_: object) -> None:
        __tracebackhide__ = True
        try:
            without_a_loop(self.__aexit__(failure))
        except (AssertionError, RuntimeError) as error:
            raise error.with_traceback(None) from None  # the message is all that there is to say


def measure(page: Any, *, timeout_ms: float = 10_000) -> Measurement:
    """Measure the actions in a `with` or `async with` block, until the page has settled."""
    return Measurement(page, timeout_ms)
