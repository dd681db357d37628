"""The reads in a page: its file, and every variant with its controls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from microtick import loop

from ..page import script
from .contest import Contest
from .rules import compare

MOST_CONTROL_READS = 1000
# In Chromium on Linux, each Blob.text() in flight holds a file descriptor, and a tab that runs out
# of them crashes. A page cannot see its limit, so it stays well below the usual few thousand.
SAFE_AT_ONCE = 2500


@asynccontextmanager
async def open_contest(at_once: int = SAFE_AT_ONCE) -> AsyncIterator[Contest]:
    reads = await script("reads/browser-file")
    opening = loop.Promise.call(reads, "open")
    try:
        yield Contest("browser", reads, await opening, at_once)
    finally:
        await opening.then(lambda file: loop.Promise.call(file, "remove"))


async def compare_all(contest: Contest, reads: int, **how: Any) -> dict[str, Any]:
    """`how` is what `rules.compare` takes."""
    control_reads = min(reads, MOST_CONTROL_READS)
    variants = await compare(contest.variants(reads) | contest.controls(control_reads), **how)
    return {
        "file": contest.file.kind,
        "reads": reads,
        "control_reads": control_reads,
        "in_flight_cap": contest.at_once if (contest.at_once or reads) < reads else None,
        "variants": variants,
    }
