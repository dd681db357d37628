"""Runs in the worker, and keeps the rows there. The page gets only what it shows."""

import csv
import io
import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import batched
from typing import Any, NamedTuple

import js
from ordering import is_number, sort_keys
from pyodide.ffi import to_js
from reading import delimiter_of, read

PAGE_ROWS = 100

Numbered = tuple[int, list[str]]  # a row, with its number from 1


class Query(NamedTuple):
    words: str
    column: int | None
    descending: bool


class Found(NamedTuple):
    query: Query
    total: int
    sorted_as: str
    first_page: list[Numbered]


class _Sheet:
    def __init__(self, header: list[str], rows: list[list[str]], delimiter: str) -> None:
        self.header, self.rows, self.delimiter = header, rows, delimiter
        self.searched = ["\n".join(cells).casefold() for cells in rows]


_sheet = _Sheet([], [], ",")


def load(file: Any, encoding: str) -> Iterator[int]:
    """Yields how many rows it has read. A file that cannot be read leaves the last one open."""
    global _sheet
    text = js.FileReaderSync.new().readAsText(file, encoding)  # a byte-order mark overrules it
    delimiter = delimiter_of(text)
    records = read(text, delimiter)
    header = next(records)
    rows: list[list[str]] = []
    for batch in batched(records, 20_000, strict=False):
        rows += batch
        yield len(rows)
    _sheet = _Sheet(header, rows, delimiter)
    _order.cache_clear()
    _matches.cache_clear()


def outline() -> tuple[list[str], int]:
    return _sheet.header, len(_sheet.rows)


@lru_cache(maxsize=2)
def _order(column: int | None, descending: bool) -> tuple[list[int], str]:
    """Empty cells come last either way, as do words among numbers."""
    if column is None:
        return list(range(len(_sheet.rows))), ""
    keys, sorted_as = sort_keys([row[column] for row in _sheet.rows], _sheet.delimiter)
    order = [at for at, key in enumerate(keys) if key is not None]
    order.sort(key=keys.__getitem__, reverse=descending)
    return order + [at for at, key in enumerate(keys) if key is None], sorted_as


@lru_cache(maxsize=2)
def _matches(query: Query) -> list[int]:
    found, searched = _order(query.column, query.descending)[0], _sheet.searched
    for word in query.words.casefold().split():
        found = [at for at in found if word in searched[at]]
    return found


def search(query: Query) -> Found:
    sorted_as = _order(query.column, query.descending)[1]
    return Found(query, len(_matches(query)), sorted_as, page(query, 0))


def page(query: Query, number: int) -> list[Numbered]:
    positions = _matches(query)[number * PAGE_ROWS : (number + 1) * PAGE_ROWS]
    return [(at + 1, _sheet.rows[at]) for at in positions]


def row(number: int) -> list[str] | None:
    return _sheet.rows[number - 1] if 1 <= number <= len(_sheet.rows) else None


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that looks like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) and not is_number(cell) else cell


def _file(text: str) -> Any:
    return js.Blob.new(to_js([text.encode("utf-8-sig")]))  # the mark tells Excel that it is UTF-8


def export(query: Query) -> Any:
    """A Blob, which reaches the page without a copy."""
    output = io.StringIO()
    rows = [_sheet.header, *(_sheet.rows[at] for at in _matches(query))]
    csv.writer(output, delimiter=_sheet.delimiter).writerows(map(_as_text, cells) for cells in rows)
    return _file(output.getvalue())


def sample(count: int) -> Any:
    """Made-up orders."""
    chance = random.Random(1)
    things = "kettle ladder lantern teapot blanket compass hammock telescope".split()
    cities = "Lisbon Kraków Osaka Nairobi Québec Lima Tromsø Perth".split()
    lines = (
        f"{100_000 + n},{chance.choice(things)},{chance.choice(cities)},{chance.randint(1, 40)},"
        f"{chance.uniform(2, 900):.2f},2025-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}\n"
        for n in range(count)
    )
    return _file("Order,Product,City,Quantity,Price,Date\n" + "".join(lines))
