"""The rules of the reads benchmark, the same for every host and language.

A reader only reports what happened. Whether that counts as a time is decided here.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, TypedDict

from microtick.timing import Progress, take_turns

TEXT = "Hello, world"
STYLES = ("callback", "promise", "await")
ORDERS = ("parallel", "sequential")

Row = dict[str, Any]  # an entry of `variants`; __init__.py has its fields


class Sample(TypedDict):
    ms: float
    checked: int  # reads that had ended with the right content when the clock stopped
    max_in_flight: int
    failure: str  # why the first bad read was bad, or nothing


Reader = Callable[[int], Awaitable[Sample]]  # reads the file that many times


@dataclass(frozen=True)
class Variant:
    host: str
    language: str
    style: str
    order: str
    reads: int

    def __str__(self) -> str:
        return f"{self.language}, {self.style}, {self.order}"


def objection(sample: Sample, reads: int, order: str) -> str:
    """Why the sample's time must not be used, or nothing."""
    if sample["failure"]:
        return sample["failure"]
    if sample["checked"] != reads:
        return f"the clock stopped when {sample['checked']:,} of {reads:,} reads had been checked"
    if order == "sequential" and sample["max_in_flight"] != 1:
        return f"it is not sequential: {sample['max_in_flight']:,} reads were in flight at once"
    return ""


def untimed(variant: Variant, status: str, note: str) -> Row:
    """The row of a variant that failed or was not run."""
    nothing: Row = {"max_in_flight": None, "median_ms": None, "samples_ms": []}
    return asdict(variant) | nothing | {"status": status, "note": note}


class _Entrant:
    """A variant, and what its samples have shown. After one bad sample it runs no more."""

    def __init__(self, variant: Variant, reader: Reader) -> None:
        self.variant = variant
        self.reader = reader
        self.max_in_flight = 0
        self.failure = ""

    async def _time(self, reads: int) -> float:
        if self.failure:
            return 0
        sample = await self.reader(reads)
        self.failure = objection(sample, reads, self.variant.order)
        self.max_in_flight = max(self.max_in_flight, sample["max_in_flight"])
        return sample["ms"]

    async def warm_up(self) -> float:
        """Runs at a tenth of the size, and returns the time that the whole would take."""
        reads = self.variant.reads
        few = min(reads, max(50, reads // 10))
        return await self._time(few) * reads / few

    async def sample(self) -> float:
        return await self._time(self.variant.reads)


async def compare(
    readers: Mapping[Variant, Reader],
    *,
    samples: int,
    limit_ms: float | None = None,
    between: Callable[[], Awaitable[object]] | None = None,
    progress: Progress = lambda fraction, text: None,
) -> list[Row]:
    """Warms each reader up, then samples them in turns: less often if `limit_ms` demands it."""
    entrants = {str(variant): _Entrant(variant, reader) for variant, reader in readers.items()}
    expected = await take_turns(
        {name: entrant.warm_up for name, entrant in entrants.items()},
        samples=1,
        warmups=0,
        between=between,
        progress=lambda fraction, _: progress(fraction / 10, "warming up"),
    )
    if limit_ms is not None:
        round_ms = sum(taken["median_ms"] for taken in expected.values())
        samples = max(1, min(samples, int(limit_ms / max(round_ms, 1))))
    times = await take_turns(
        {name: entrant.sample for name, entrant in entrants.items()},
        samples=samples,
        warmups=0,
        between=between,
        progress=lambda fraction, name: progress(0.1 + 0.9 * fraction, name),
    )
    return [
        untimed(entrant.variant, "failed", entrant.failure)
        if entrant.failure
        else {
            **asdict(entrant.variant),
            "max_in_flight": entrant.max_in_flight,
            **times[name],
            "status": "ok",
            "note": "",
        }
        for name, entrant in entrants.items()
    ]
