"""Runs in the worker, and keeps the rows there. The page gets only what it shows."""

import csv
import io
import json
import random
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import batched
from typing import Any, NamedTuple

import js
from ordering import COMMA, KEYS, POINT, TEXT, kind_of
from pyodide.ffi import to_js
from reading import MAX_CELL_LENGTH, Layout, Odd, layout_of, read

PAGE_ROWS = 100
MAX_MEGABYTES = 200
MAX_ROWS = 2_000_000

Numbered = tuple[int, list[str]]  # a row, with its number from 1


class Sort(NamedTuple):
    column: int
    descending: bool = False
    kind: str | None = None  # None leaves it to a guess


class Query(NamedTuple):
    words: str
    sort: Sort | None


class Found(NamedTuple):
    query: Query
    total: int
    sorted_as: str
    first_page: list[Numbered]


class _Sheet:
    def __init__(self, header: list[str], rows: list[list[str]], separator: str, odd: Odd) -> None:
        self.header, self.rows, self.separator, self.odd = header, rows, separator, odd
        self.searched = ["\n".join(cells).casefold() for cells in rows]


_sheet = _Sheet([], [], ",", {})


def _text(file: Any, encoding: str) -> str:
    return str(js.FileReaderSync.new().readAsText(file, encoding))  # a byte-order mark overrules it


def layout(file: Any, encoding: str, separator: str | None, header_line: int | None) -> Layout:
    return layout_of(_text(file.slice(0, MAX_CELL_LENGTH), encoding), separator, header_line)


def load(file: Any, encoding: str, layout: Layout) -> Iterator[int]:
    """Yields how many rows it has read. A file that cannot be read leaves the last one open."""
    global _sheet
    if file.size > MAX_MEGABYTES * 1e6:
        raise ValueError(f"The file is larger than the limit of {MAX_MEGABYTES} MB.")
    odd: Odd = {}
    records = read(_text(file, encoding), layout, odd)
    header = next(records)
    rows: list[list[str]] = []
    for batch in batched(records, 20_000, strict=False):
        rows += batch
        if len(rows) > MAX_ROWS:
            raise ValueError(f"The file has more than the limit of {MAX_ROWS:,} rows.")
        yield len(rows)
    _sheet = _Sheet(header, rows, layout.separator, odd)
    _order.cache_clear()
    _matches.cache_clear()


def _some(lines: list[int]) -> str:
    more = f" and {len(lines) - 5:,} more" * (len(lines) > 5)
    return f"Line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:5]))}{more}"


def outline() -> tuple[list[str], int, list[str]]:
    """The header, the number of rows, and a note on each kind of odd line."""
    header = [name or f"Column {at + 1}" for at, name in enumerate(_sheet.header)]
    notes = [f"{_some(lines)}: {fault}." for fault, lines in _sheet.odd.items()]
    return header, len(_sheet.rows), notes


def _alphabetical(texts: list[str]) -> list[str]:
    """In the order of the visitor's language, which the browser knows and Python does not."""
    ordered = js.JSON.parse(json.dumps(texts)).toSorted(js.Intl.Collator.new().compare)
    return list(json.loads(js.JSON.stringify(ordered)))


@lru_cache(maxsize=2)
def _order(sort: Sort | None) -> tuple[list[int], str]:
    """Empty cells come last either way, as do words among numbers or dates."""
    if sort is None or sort.column >= len(_sheet.header):
        return list(range(len(_sheet.rows))), ""
    cells = [row[sort.column] for row in _sheet.rows]
    kind = sort.kind or kind_of(cells, _sheet.separator)
    distinct = [cell for cell in dict.fromkeys(cells) if cell]
    if kind == TEXT:
        key_of = {cell: rank for rank, cell in enumerate(_alphabetical(distinct))}
    else:
        key_of = {cell: KEYS[kind](cell) for cell in distinct}
    keys: list[Any] = list(map(key_of.get, cells))
    order = [at for at, key in enumerate(keys) if key is not None]
    order.sort(key=keys.__getitem__, reverse=sort.descending)
    return order + [at for at, key in enumerate(keys) if key is None], kind


@lru_cache(maxsize=2)
def _matches(query: Query) -> list[int]:
    found, searched = _order(query.sort)[0], _sheet.searched
    for word in query.words.casefold().split():
        found = [at for at in found if word in searched[at]]
    return found


def search(query: Query) -> Found:
    return Found(query, len(_matches(query)), _order(query.sort)[1], page(query, 0))


def page(query: Query, number: int) -> list[Numbered]:
    positions = _matches(query)[number * PAGE_ROWS : (number + 1) * PAGE_ROWS]
    return [(at + 1, _sheet.rows[at]) for at in positions]


def row(number: int) -> list[str] | None:
    return _sheet.rows[number - 1] if 1 <= number <= len(_sheet.rows) else None


def _is_formula(cell: str) -> bool:
    """Whether a spreadsheet would run it. A number or a phone number can do no harm."""
    return cell.startswith(("=", "+", "-", "@")) and not (
        re.fullmatch(r"[-+][-\d\s().,/]*", cell) or KEYS[POINT](cell) or KEYS[COMMA](cell)
    )


def _file(text: str) -> Any:
    return js.Blob.new(to_js([text.encode("utf-8-sig")]))  # the mark tells Excel that it is UTF-8


def export(query: Query, escape_formulas: bool) -> tuple[Any, int]:
    """A Blob, which reaches the page without a copy, and how many cells were escaped in it."""
    escaped = 0

    def escape(cell: str) -> str:
        nonlocal escaped
        if not (escape_formulas and _is_formula(cell)):
            return cell
        escaped += 1
        return f"'{cell}"

    output = io.StringIO()
    rows = [_sheet.header] * any(_sheet.header) + [_sheet.rows[at] for at in _matches(query)]
    csv.writer(output, delimiter=_sheet.separator).writerows(map(escape, cells) for cells in rows)
    return _file(output.getvalue()), escaped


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
