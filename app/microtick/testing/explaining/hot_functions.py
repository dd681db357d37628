"""What took a record's CPU time, from its trace and the profiles of JavaScript and of Python."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

from ..measuring.cpu_time import CpuBlock
from ..measuring.in_page import OWN_SCRIPTS
from ..measuring.record import Record
from .costs import Cost, Site
from .source_maps import Script

_MOST_SHOWN = 6
_LEAST_SHARE = 0.03
_LEAST_MS = 4
_WEBASSEMBLY = Site("WebAssembly")
_BROWSER = Site("other work of the browser's, such as parsing and some built-in functions")
_CALLBACK = Site("the callback of a timer or a frame")
_COLLECTOR = Site("the garbage collector")

Node = dict[str, Any]
Sample = tuple[Site, str]  # what ran, and a remark: its caller, or its line


class _Profile:
    """Shares each block's CPU time out among what ran in it."""

    def __init__(self, record: Record) -> None:
        assert record.cpu is not None
        self._record, self._origin = record, record.cpu.origin
        profile = record.profile or {"nodes": [], "samples": [], "timeDeltas": [], "startTime": 0}
        self._nodes = {node["id"]: node for node in profile["nodes"]}
        self._parents = {id: node for node in profile["nodes"] for id in node.get("children", ())}
        times = [*accumulate(profile["timeDeltas"], initial=profile["startTime"])][1:]
        self._samples = sorted(zip(times, profile["samples"], strict=True))
        self._script, self._sample_of = cache(Script.fetched), cache(self._sample)

    def _frames(self, node: Node | None) -> Iterator[Node]:
        """The innermost first. A built-in function's time goes to its caller."""
        while node is not None:
            if node["callFrame"]["lineNumber"] >= 0:
                yield node["callFrame"]
            node = self._parents.get(node["id"])

    def _site(self, frame: Node) -> Site:
        place = frame["functionName"], frame["lineNumber"], frame["columnNumber"]
        return self._script(frame["url"]).site(*place)

    def _sample(self, id: int) -> Sample | None:
        """None for time that is not the page's."""
        name = self._nodes[id]["callFrame"]["functionName"]
        frames = list(self._frames(self._nodes[id]))
        pages = [frame for frame in frames if not frame["url"].startswith(OWN_SCRIPTS)]
        if name == "fire" and not pages:  # see intercept.js
            return _CALLBACK, ""
        if name == "(idle)" or (frames and not pages):
            return None
        if any(frame["url"].startswith("wasm:") for frame in pages):
            return _WEBASSEMBLY, ""
        if not pages:
            return _COLLECTOR if name == "(garbage collector)" else _BROWSER, ""
        caller = next((frame for frame in pages if frame != pages[0]), None)
        return self._site(pages[0]), f"called by {self._site(caller)}" if caller else ""

    def _javascript(self, block: CpuBlock) -> list[Sample]:
        def between(start: float, end: float) -> range:
            first = bisect_left(self._samples, start, key=lambda sample: sample[0])
            return range(first, bisect_right(self._samples, end, key=lambda sample: sample[0]))

        left_out = {index for span in block.not_script for index in between(*span)}
        ids = (self._samples[i][1] for i in between(block.start, block.end) if i not in left_out)
        return list(filter(None, map(self._sample_of, ids)))

    def _python(self, block: CpuBlock) -> list[Sample]:
        samples = []
        for time, within, line in self._record.python:
            if block.start <= self._origin + 1000 * time <= block.end:
                placed = re.fullmatch(r"(.*) at (.+):(\d+)", within)
                site = Site(placed[1], placed[2], int(placed[3])) if placed else Site(within)
                samples.append((site, line and f"mostly in {line}"))
        return samples

    def shares(self, block: CpuBlock) -> Iterator[tuple[Sample, float]]:
        """In ms. Style and layout stand apart, also where a function forced them."""
        yield from (((Site(name), ""), ms) for name, ms in block.rendering_ms.items())
        samples, python = self._javascript(block) or [(_BROWSER, "")], self._python(block)
        each_ms = max(0, block.ms - sum(block.rendering_ms.values())) / len(samples)
        for sample, count in Counter(samples).items():
            inside = python if sample[0] == _WEBASSEMBLY and python else [sample]
            yield from ((part, count * each_ms / len(inside)) for part in inside)


def _times(record: Record, *, longest_only: bool) -> dict[Site, dict[str, float]]:
    """For each site, its ms under each remark."""
    times: dict[Site, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    if record.cpu is not None:
        profile = _Profile(record)
        for block in [record.cpu.longest_block] if longest_only else record.cpu.blocks:
            for (site, remark), ms in profile.shares(block):
                times[site][remark] += ms
    return times


def cpu_costs(records: Sequence[Record]) -> list[Cost]:
    """The mean over the records, in all their blocks."""
    means: dict[Site, float] = defaultdict(float)
    for record in records:
        for site, remarks in _times(record, longest_only=False).items():
            means[site] += sum(remarks.values()) / len(records)
    return [Cost(site, *[round(ms, 1)] * 3) for site, ms in sorted(means.items()) if ms >= 0.1]


def culprits(record: Record, *, longest_only: bool) -> Iterator[str]:
    times = _times(record, longest_only=longest_only)
    totals = {site: sum(remarks.values()) for site, remarks in times.items()}
    if (total := sum(totals.values())) < _LEAST_MS:
        return
    what = "The longest block" if longest_only else "The action"
    yield ""
    yield f"{what} took {total:,.1f} ms of CPU time:"
    for site in sorted(totals, key=totals.__getitem__, reverse=True)[:_MOST_SHOWN]:
        if totals[site] >= _LEAST_SHARE * total:
            remark = max(times[site], key=times[site].__getitem__)
            yield f"{totals[site] / total:>6.0%}  {site}{remark and f', {remark}'}"
