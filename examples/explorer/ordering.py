"""How a column is sorted: as numbers if most of it reads so, else as text."""

import re
from collections.abc import Sequence
from typing import Any
from unicodedata import normalize


def _number_with(mark: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d+|\d{{1,3}}(?:[{thousands} ']\d{{3}})+|(?=[{mark}]\d)"
    return re.compile(
        rf"[-+−(]?[$€£]?[-−]?((?:{whole})(?:[{mark}]\d+)?(?:[eE][-+]?\d+)?) ?[%$€£]?([-)]?)"
    )


_SPELLINGS = {
    "point": (_number_with(".", ","), str.maketrans("", "", ", '")),
    "comma": (_number_with(",", "."), str.maketrans(",", ".", ". '")),
}


def _number(cell: str, mark: str) -> float | None:
    pattern, plain = _SPELLINGS[mark]
    if (found := pattern.fullmatch(normalize("NFKC", cell))) is None:
        return None
    negative = found[2] or not {"-", "−"}.isdisjoint(cell[: found.start(1)])
    return float(found[1].translate(plain)) * (-1 if negative else 1)


def is_number(cell: str) -> bool:
    return any(_number(cell, mark) is not None for mark in _SPELLINGS)


def sort_keys(cells: Sequence[str], delimiter: str) -> tuple[list[Any], str]:
    """Each cell's key, or None if it is to come last, and words that say how they were read.

    1,234 may be either. Spreadsheets that write a decimal comma put semicolons between cells.
    """
    sample = [cell for cell in cells[:: len(cells) // 5000 + 1] if cell]
    marks = ("comma", "point") if delimiter == ";" else ("point", "comma")
    fits = {mark: sum(_number(cell, mark) is not None for cell in sample) for mark in marks}
    mark = max(marks, key=fits.__getitem__)
    if 2 * fits[mark] > len(sample):
        return [_number(cell, mark) for cell in cells], f"numbers with a decimal {mark}"
    return [cell.casefold() or None for cell in cells], "text"
