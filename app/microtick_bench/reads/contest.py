"""Which variants meet on a host, and how one sample is taken. The page and Node both use it."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

from microtick import loop
from microtick.timing import now, take_turns

from .rules import ORDERS, STYLES, Reader, Sample, Variant, objection
from .styles import VARIANTS, Tally

LANGUAGES = ("javascript", "python")


async def _to_its_end[T](sampling: loop.Promise[T], tally: Any) -> T:
    """When cancelled, waits for the reads in flight, which would slow whatever runs next."""
    try:
        return await sampling
    except asyncio.CancelledError:
        tally.stop("cancelled")
        await sampling
        raise


async def _in_python(
    style: str, order: str, file: Any, tally: Tally, reads: int, at_once: int
) -> Sample:
    began = now()
    while tally.wanted < reads and not tally.failure:
        tally.wanted = min(reads, tally.wanted + at_once)
        await VARIANTS[style][order](file, tally)
    return tally.report(now() - began)


@dataclass(frozen=True)
class Contest:
    host: str  # "browser" or "node"
    script: Any  # the exports of styles.js
    file: Any
    at_once: int | None = None  # a cap on reads in flight, where open files are few

    async def sample(self, language: str, style: str, order: str, file: Any, reads: int) -> Sample:
        capped = order == "parallel" and file != self.script.noFile
        at_once = self.at_once if capped and self.at_once else reads
        if language == "python":
            tally = Tally()
            sampling = loop.spawn(_in_python(style, order, file, tally, reads, at_once))
            return await _to_its_end(sampling, tally)
        tally = self.script.Tally.new()
        return await self._in_javascript("sample", tally, style, order, file, tally, reads, at_once)

    async def _in_javascript(self, function: str, tally: Any, *arguments: object) -> Sample:
        answer = await _to_its_end(loop.Promise.call(self.script, function, *arguments), tally)
        sample: Sample = json.loads(answer)
        return sample

    def _all_styles(self, prefix: str, file: Any, reads: int) -> dict[Variant, Reader]:
        return {
            Variant(self.host, language, prefix + style, order, reads): partial(
                self.sample, language, style, order, file
            )
            for language, order, style in product(LANGUAGES, ORDERS, STYLES)
        }

    def variants(self, reads: int) -> dict[Variant, Reader]:
        """As in the article: callbacks use one API of the host, promises and await another."""
        return self._all_styles("", self.file, reads)

    def controls(self, reads: int) -> dict[Variant, Reader]:
        one_read = self.script.withOneRead(self.file)
        readers = self._all_styles("same-read-", one_read, reads)
        readers |= self._all_styles("no-io-", self.script.noFile, reads)
        for order in ORDERS:
            variant = Variant(self.host, "python", "same-read-asyncio", order, reads)
            readers[variant] = partial(self.sample, "python", "asyncio", order, one_read)
        if self.host == "node":
            variant = Variant(self.host, "javascript", "readFileSync", "sequential", reads)
            readers[variant] = partial(
                self.sample, "javascript", "blocking", "sequential", self.file
            )
        return readers

    async def mistakes(
        self, reads: int, samples: int, between: Callable[[], Awaitable[object]] | None = None
    ) -> dict[str, Any]:
        """The times behind the article's withdrawn result, in JavaScript. One is made wrong."""
        reads = min(reads, self.at_once or reads)
        noticed = ""

        async def early_clock() -> float:
            nonlocal noticed
            tally = self.script.Tally.new()
            taken = await self._in_javascript(
                "sampleWithEarlyClock", tally, self.file, tally, reads
            )
            if taken["failure"]:
                raise ValueError(f"The reads failed: {taken['failure']}")
            noticed = objection(taken, reads, "parallel")
            return taken["ms"]

        honest = {
            f"{style} {order}": partial(self.time, "javascript", style, order, reads)
            for style, order in (
                ("callback", "parallel"),
                ("await", "parallel"),
                ("await", "sequential"),
            )
        }
        times = await take_turns(
            {"early clock": early_clock, **honest}, samples=samples, between=between
        )
        return {"reads": reads, "times": times, "noticed": noticed}

    async def time(self, language: str, style: str, order: str, reads: int) -> float:
        """The milliseconds of one sound sample, or a ValueError."""
        sample = await self.sample(language, style, order, self.file, reads)
        if why := objection(sample, reads, order):
            raise ValueError(f"The reads failed: {why}")
        return sample["ms"]
