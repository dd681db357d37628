"""The open file, how it is read, and what the worker has found in it."""

import operator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode

import sheet
from microtick import Computed, Effect, Resource, Signal, download, loop, untracked, workers
from microtick.router import location, navigate
from reading import ENCODINGS, SEPARATORS, Layout
from sheet import PAGE_ROWS, Found, Numbered, Query, Sort

worker = workers.Worker()

file: Signal[tuple[str, Any] | None] = Signal(None)
# The visitor's choices for this file. None leaves one to a guess.
encoding = Signal("utf-8")
separator: Signal[str | None] = Signal(None)
header_line: Signal[int | None] = Signal(None)
sort: Signal[Sort | None] = Signal(None)

layout = Signal(Layout(",", 0, {}))  # what is in use, whether chosen or guessed
rows_read = Signal(0)
words = Signal("")
escape_formulas = Signal(True)
escaped = Signal(0)  # cells, in the last download


def _in_the_address(*keys: str) -> Computed[dict[str, str]]:
    def part() -> dict[str, str]:
        return {key: value for key, value in location.value.query.items() if key in keys}

    return Computed(part, equals=operator.eq)


# An address names its file, since no file outlasts a reload. It also has the choices, since they
# decide which record a row's number means.
_named_file = _in_the_address("file", "bytes")
_named_choices = _in_the_address("encoding", "separator", "header")


def _identity_of(chosen: tuple[str, Any] | None) -> dict[str, str]:
    """The example has none."""
    return {"file": chosen[0], "bytes": str(chosen[1].size)} if chosen else {}


@Effect
def _take_the_choices_from_the_address() -> None:
    if _identity_of(file.value) == _named_file.value:
        named = _named_choices.value
        encoding.value = named["encoding"] if named.get("encoding") in ENCODINGS else "utf-8"
        separator.value = named["separator"] if named.get("separator") in SEPARATORS else None
        header_line.value = int(named["header"]) if named.get("header", "").isdecimal() else None


@Effect
def _take_the_filter_from_the_address() -> None:
    """A filter belongs to its file."""
    _named_file.value
    words.value = location.peek().query.get("filter", "")


@Effect
def _keep_the_filter_in_the_address() -> None:
    """There it outlasts a reload, and each tab has its own."""
    path, query = location.value
    if query.get("filter", "") != words.value:
        address = f"{quote(path)}?{urlencode({**query, 'filter': words.value})}"
        # Once typing pauses: the next run of this effect cancels the timer.
        loop.set_timeout(lambda: navigate(address, replace=True), 200)


def open_file(name: str, content: Any) -> None:
    file.value = name, content
    encoding.value, escaped.value = "utf-8", 0
    separator.value = header_line.value = sort.value = None


@dataclass(eq=False)  # a file that is read again is new, even with the same header and length
class Opened:
    name: str
    chosen: tuple[str, Any] | None
    identity: dict[str, str]  # as an address has it
    choices: dict[str, str]  # likewise
    header: list[str]
    total: int
    notes: list[str]

    def address(self, path: str, **more: str) -> str:
        return f"#{path}?{urlencode(self.identity | self.choices | more)}".removesuffix("?")

    def is_of_the_address(self) -> bool:
        return self.identity == _named_file.value


async def _open(
    chosen: tuple[str, Any] | None, encoding: str, separator: str | None, header_line: int | None
) -> Opened:
    name, content = chosen or ("example.csv", await worker.run(sheet.sample, 40))
    rows_read.value = 0
    layout.value = await worker.run(sheet.layout, content, encoding, separator, header_line)
    try:
        async for count in worker.stream(sheet.load, content, encoding, layout.value):
            rows_read.value = count
    except ValueError as error:
        raise ValueError(f"{name} was not opened. {error}") from None
    made = {"encoding": encoding, "separator": separator, "header": header_line}
    choices = {key: str(value) for key, value in made.items() if value not in (None, "utf-8")}
    new = Opened(name, chosen, _identity_of(chosen), choices, *await worker.run(sheet.outline))
    if not new.is_of_the_address():
        if opened.value and opened.value.identity != new.identity:
            navigate(new.address("/"))
    elif choices != _named_choices.value:
        navigate(new.address(quote(location.value.path), filter=words.value), replace=True)
    return new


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


async def _search(opened: Opened | None, words: str, sort: Sort | None) -> Result | None:
    if opened is None:
        return None
    return Result(opened, await worker.run(sheet.search, Query(words, sort)))


opened: Resource[Opened | None] = Resource(_open, file, encoding, separator, header_line)
# Each key cancels the search before it, and the worker stops that at once.
result = Resource(_search, opened, words, sort)


@Effect
def _return_to_the_open_file() -> None:
    """The menus stay with a file that was refused, until Back brings other choices."""
    _named_choices.value
    with untracked():
        if (now := opened.value) and now.is_of_the_address():
            file.value = now.chosen


def sort_by(column: int) -> None:
    if (now := sort.value) and now.column == column:
        sort.value = now._replace(descending=not now.descending)
    else:
        sort.value = Sort(column)


async def open_sample() -> None:
    open_file("sample.csv", await worker.run(sheet.sample, 100_000))


async def save() -> None:
    if (shown := await result) is not None:
        blob, count = await worker.run(sheet.export, shown.found.query, escape_formulas.value)
        escaped.value = count
        download(f"{shown.opened.name.rsplit('.', 1)[0]}-filtered.csv", blob)
