"""Runs actions again and again, in turns, and takes a record of each run."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...timing import sample_in_turns
from ..browser.playwright_calls import maybe_await
from .missed_work import acted_elsewhere
from .probe import Conditions, Probe
from .record import Record, add_cpu
from .trace import Trace

_MANY_WRITES = 1000  # counting more would slow the page


@dataclass(frozen=True)
class Contestant:
    page: Any
    action: Callable[[], object]
    setup: Callable[[], object] | None = None

    @classmethod
    def on(
        cls, page: Any, action: Callable[[Any], object], setup: Callable[[Any], object] | None
    ) -> Contestant:
        if not callable(action) or not (setup is None or callable(setup)):
            raise TypeError("The action and the set-up must be functions that take the page.")
        return cls(page, partial(action, page), None if setup is None else partial(setup, page))

    async def set_up(self, probe: Probe) -> None:
        if self.setup is not None:
            await maybe_await(self.setup())
            await probe.start(explain=False)
            await probe.finish()  # which waits until the page is at rest


def checked_samples(samples: int, *, least: int) -> int:
    if type(samples) is not int or samples < least:
        raise ValueError(f"samples must be a whole number from {least} up, not {samples!r}")
    return samples


class Sampler:
    """Samples have no profile, which would slow them. Some more are taken to `explain`."""

    def __init__(self, contestants: Mapping[str, Contestant], conditions: Conditions) -> None:
        self._contestants = contestants
        self._probes = {each.page: Probe(each.page, conditions) for each in contestants.values()}
        self._taken: list[Record] = []  # under the present trace
        self.counts_writes = True

    @asynccontextmanager
    async def _tracing(self) -> AsyncIterator[None]:
        """One trace for many samples, since it takes long to start and to stop."""
        pages = {id(c.page.context.browser or c.page): c.page for c in self._contestants.values()}
        traces, self._taken = [Trace(page) for page in pages.values()], []
        try:
            for trace in traces:
                await trace.start()
            yield
        finally:
            for trace in traces:
                await trace.stop()
        for other in traces[1:]:
            traces[0].events += other.events
            traces[0].problem = traces[0].problem or other.problem
        add_cpu(self._taken, traces[0])

    async def __aenter__(self) -> Sampler:
        return self

    async def __aexit__(self, *_: object) -> None:
        for probe in self._probes.values():
            await probe.close()

    async def _sample(self, name: str, *, explain: bool = False) -> Record:
        contestant = self._contestants[name]
        probe = self._probes[contestant.page]
        await contestant.set_up(probe)
        await probe.start(explain=explain, count_writes=explain or self.counts_writes)
        await maybe_await(contestant.action())
        record = await probe.finish()
        if record.hidden:
            raise AssertionError("The page was hidden, so it drew nothing and cannot be timed.")
        self._taken.append(record)
        return record

    async def warm_up(self) -> dict[str, Record]:
        async with self._tracing():
            records = {name: await self._sample(name) for name in self._contestants}
        for name, record in records.items():
            if record.cpu and acted_elsewhere(self._contestants[name].page, record):
                raise ValueError(
                    f"{name} acts on another page than the one that is measured. To compare two "
                    "pages, use compare_pages(action, old=page_a, new=page_b)."
                )
        self.counts_writes = all(record.writes < _MANY_WRITES for record in records.values())
        return records

    async def take(self, samples: int, *, explain: bool = False) -> dict[str, list[Record]]:
        turns = {name: partial(self._sample, name, explain=explain) for name in self._contestants}
        async with self._tracing():
            return await sample_in_turns(turns, samples=samples, warmups=0)
