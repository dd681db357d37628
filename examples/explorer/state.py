"""The settings, the open file, and what the worker has found in it."""

from typing import Any, NamedTuple

import sheet
from microtick import Resource, Signal, download, loop, stored, workers
from sheet import PAGE_ROWS, Found, Numbered, Query

worker = workers.Worker()

words = stored("explorer.filter", "")
sort_by = stored("explorer.column", "")  # a name, so that it suits the next file too
descending = stored("explorer.descending", False)
encoding = stored("explorer.encoding", "utf-8")

file: Signal[tuple[str, Any] | None] = Signal(None)
rows_read = Signal(0)


class Opened(NamedTuple):
    name: str
    header: list[str]
    total: int


async def _open(chosen: tuple[str, Any] | None, encoding: str) -> Opened:
    name, content = chosen or ("example.csv", await worker.run(sheet.sample, 40))
    rows_read.value = 0
    async for count in worker.stream(sheet.load, content, encoding):
        rows_read.value = count
    return Opened(name, *await worker.run(sheet.outline))


class Result:
    """The rows that a query has found. They come from the worker a page at a time."""

    def __init__(self, opened: Opened, found: Found) -> None:
        self.opened, self.found = opened, found
        self._pages: dict[int, Signal[list[Numbered]]] = {0: Signal(found.first_page)}

    def row(self, position: int) -> Numbered | None:
        number, at = divmod(position, PAGE_ROWS)
        if number not in self._pages:
            self._pages[number] = Signal([])
            loop.spawn(self._fetch(number))
        rows = self._pages[number].value
        return rows[at] if at < len(rows) else None

    async def _fetch(self, number: int) -> None:
        self._pages[number].value = await worker.run(sheet.page, self.found.query, number)


async def _search(opened: Opened | None, words: str, by: str, descending: bool) -> Result | None:
    if opened is None:
        return None
    column = opened.header.index(by) if by in opened.header else None
    return Result(opened, await worker.run(sheet.search, Query(words, column, descending)))


opened = Resource(_open, file, encoding)
# Each key cancels the search before it, and the worker stops that at once.
result = Resource(_search, opened, words, sort_by, descending)


def sort(name: str) -> None:
    descending.value = sort_by.value == name and not descending.value
    sort_by.value = name


async def open_sample() -> None:
    file.value = "sample.csv", await worker.run(sheet.sample, 100_000)


async def save() -> None:
    if (shown := await result) is not None:
        name = f"{shown.opened.name.rsplit('.', 1)[0]}-filtered.csv"
        download(name, await worker.run(sheet.export, shown.found.query))
