"""What one function cost, and which function of another build is the same one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple


class Site(NamedTuple):
    """A function or a line of the page's code. Without a file, it is work of the browser's."""

    name: str
    file: str = ""
    line: int = 0
    is_library: bool = False
    size: int = 0  # the length of its code, which tells anonymous functions apart

    def __str__(self) -> str:
        name = self.name or "an anonymous function"
        return f"{name} at {self.file}:{self.line}" if self.file else name


class Cost(NamedTuple):
    """For one action: steps, forced layouts or milliseconds."""

    site: Site
    value: float = 0
    low: float = 0
    high: float = 0
    calls: float = 0

    @property
    def varied(self) -> bool:
        return self.low != self.high

    def as_row(self) -> list[Any]:
        """As the results file has it."""
        return [*self.site, *self[1:]]


def costs_in(result: dict[str, Any], figure: str) -> list[Cost]:
    """The parts of a result's figure."""
    rows = result.get("functions", {}).get(figure, [])
    return [Cost(Site(*row[:5]), *map(float, row[5:])) for row in rows]


# An edit moves lines and changes sizes, and a new build renames files. The surest is first.
_LIKENESSES: list[Callable[[Site], object]] = [
    lambda site: (site.file, site.name, site.size),
    lambda site: (site.file, site.line, site.size or site.name),
    lambda site: (site.file, site.name),
    lambda site: (site.name, site.size),
    lambda site: site.name,
]


def paired(before: Iterable[Cost], after: Iterable[Cost]) -> list[tuple[Cost, Cost]]:
    """Each function's cost in both builds. Where it did not run, its cost is 0."""
    pairs = []
    old, new = sorted(before), sorted(after)
    for likeness in _LIKENESSES:
        waiting: dict[object, list[Cost]] = defaultdict(list)
        for cost in old:
            waiting[likeness(cost.site)].append(cost)
        unpaired = []
        for cost in new:
            if alike := waiting[likeness(cost.site)]:
                pairs.append((alike.pop(0), cost))
            else:
                unpaired.append(cost)
        old, new = sorted(cost for alike in waiting.values() for cost in alike), unpaired
    return pairs + [(cost, Cost(cost.site)) for cost in old] + [(Cost(c.site), c) for c in new]
