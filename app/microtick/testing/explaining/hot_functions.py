"""What took the longest block's time, from the profiles of JavaScript and of Python."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import Any
from urllib.parse import urlsplit

from ..measuring.in_page import OWN_SCRIPTS
from ..measuring.record import Record
from .source_maps import SourceMap

_MOST_SHOWN = 5
_LEAST_SHARE = 0.03
_LEAST_MS = 4
_COLLECTOR = "(garbage collector)"

Node = dict[str, Any]


def culprits(record: Record) -> Iterator[str]:
    if record.cpu is None or (block := record.cpu.longest_block).ms < _LEAST_MS:
        return
    yield ""
    yield (
        f"The longest block took {block.ms:,.1f} ms of CPU time. Style and layout were "
        f"{block.style_and_layout_ms:,.1f} ms of that."
    )
    start, end = ((time - record.cpu.origin) / 1000 for time in (block.start, block.end))
    if python := list(_in_python(record, start, end)):
        yield from ("Its Python, by the share of the samples:", *python)
    if javascript := list(_in_javascript(record.profile, block.start, block.end)):
        yield from ("Its functions, by the share of the samples:", *javascript)


def _most(counts: Counter[Any], total: int) -> Iterator[tuple[str, Any]]:
    for what, count in counts.most_common(_MOST_SHOWN):
        if count >= _LEAST_SHARE * total:
            yield f"{count / total:>6.0%}", what


def _in_python(record: Record, start: float, end: float) -> Iterator[str]:
    samples = [(within, line) for time, within, line in record.python if start <= time <= end]
    for share, within in _most(Counter(within for within, _ in samples), len(samples)):
        yield f"{share}  {within}"
        lines = Counter(line for each, line in samples if each == within and line)
        yield from (f"          mostly in {line}" for line, _ in lines.most_common(1))


def _in_javascript(profile: Node | None, start: float, end: float) -> Iterator[str]:
    if profile is None:
        return
    nodes = {node["id"]: node for node in profile["nodes"]}
    parents = {child: node for node in profile["nodes"] for child in node.get("children", ())}
    map_of = cache(SourceMap.of)

    def stack(node: Node | None) -> Iterator[tuple[str, str, int, int]]:
        """The page's functions, the innermost first. A built-in's time goes to its caller."""
        while node is not None:
            frame = node["callFrame"]
            if frame["lineNumber"] >= 0 and not frame["url"].startswith(OWN_SCRIPTS):
                yield (
                    frame["functionName"],
                    frame["url"],
                    frame["lineNumber"],
                    frame["columnNumber"],
                )
            node = parents.get(node["id"])

    def described(name: str, url: str, line: int, column: int) -> str:
        if source_map := map_of(url):
            name, url, line = source_map.locate(name, line, column) or (name, url, line)
        file = urlsplit(url).path.lstrip("/") if "://" in url else url
        where = f"{file or url or 'an evaluated script'}:{line + 1}"
        return f"{name or 'an anonymous function'} at {where}"

    times = accumulate(profile["timeDeltas"], initial=profile["startTime"])
    next(times)
    sampled = Counter(
        id for id, time in zip(profile["samples"], times, strict=True) if start <= time <= end
    )
    own: Counter[Any] = Counter()
    callers: dict[Any, Counter[Any]] = {}
    for id, count in sampled.items():
        frames = list(stack(nodes[id]))
        if any(url.startswith("wasm:") for _, url, _, _ in frames):
            own["WebAssembly, such as Python"] += count
        elif frames:
            own[frames[0]] += count
            others = [frame for frame in frames if frame != frames[0]]
            callers.setdefault(frames[0], Counter()).update(dict.fromkeys(others[:1], count))
        elif nodes[id]["callFrame"]["functionName"] == _COLLECTOR:
            own["the garbage collector"] += count
        else:
            own["the browser itself: style, layout, paint and some built-in functions"] += count
    for share, what in _most(own, sampled.total()):
        if isinstance(what, str):
            yield f"{share}  {what}"
        else:
            called = [f", called by {described(*by)}" for by, _ in callers[what].most_common(1)]
            yield f"{share}  {described(*what)}{''.join(called)}"
