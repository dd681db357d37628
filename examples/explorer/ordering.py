"""Reads a column's cells as numbers or dates, for sorting. The page shows which was assumed."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Any
from unicodedata import normalize

TEXT = "text"
POINT, COMMA = "numbers like 1,234.5", "numbers like 1.234,5"
MONTH_FIRST, DAY_FIRST = "dates, month first", "dates, day first"


def _number_with(mark: str, thousands: str) -> Callable[[str], float | None]:
    whole = rf"\d+|\d{{1,3}}(?:[{thousands} '’]\d{{2,3}})*[{thousands} '’]\d{{3}}|(?=[{mark}]\d)"
    digits = rf"(?:{whole})(?:[{mark}]\d+)?(?:[eE][-+]?\d+)?"
    pattern = re.compile(rf"[-+−(]?(?:[$€£] ?)?[-−]?({digits}) ?[%$€£]?([-)]?)")
    plain = str.maketrans(mark, ".", f"{thousands} '’")

    def number(cell: str) -> float | None:
        if (found := pattern.fullmatch(normalize("NFKC", cell))) is None:
            return None
        negative = found[2] or not {"-", "−"}.isdisjoint(found.string[: found.start(1)])
        return float(found[1].translate(plain)) * (-1 if negative else 1)

    return number


_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_DATE = re.compile(
    r"(\d{1,4}|[a-z]+)[-/. ]+(\d\d?|[a-z]+)[-/., ]+(\d{1,4})"
    r"(?:[t, ]+(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?\s?(?:([ap])m|z)?)?"
)


def _date(cell: str, *, day_first: bool) -> tuple[datetime, float] | None:
    """A year that comes first, or a month's English name, leaves no doubt about the order."""
    if (found := _DATE.fullmatch(cell.lower())) is None:
        return None
    month, day, year, hour, minute, second, half = found.groups("0")
    if len(month) == 4 and month.isdigit():
        year, month, day = month, day, year
    elif day.isalpha() or (day_first and month.isdigit()):
        month, day = day, month
    hours = int(hour) if half == "0" else int(hour) % 12 + 12 * (half == "p")
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    try:
        months = _MONTHS.index(month[:3]) + 1 if month.isalpha() else int(month)
        return datetime(century + int(year), months, int(day), hours, int(minute)), float(second)
    except ValueError:
        return None


# Each gives a cell's key, or None if the cell is not of that kind.
KEYS: dict[str, Callable[[str], Any]] = {
    POINT: _number_with(".", ","),
    COMMA: _number_with(",", "."),
    MONTH_FIRST: partial(_date, day_first=False),
    DAY_FIRST: partial(_date, day_first=True),
}


def kind_of(cells: Sequence[str], separator: str) -> str:
    """The kind that fits the most cells, or TEXT if none fits more than half of them.

    1,234 and 1/2/2025 fit two. Where spreadsheets write semicolons, the day usually comes first,
    and the decimal mark is a comma.
    """
    filled = [cell for cell in cells if cell]
    sample = filled[:: len(filled) // 2000 + 1]
    fits = {kind: sum(key(cell) is not None for cell in sample) for kind, key in KEYS.items()}
    best = max(reversed(fits) if separator == ";" else fits, key=fits.__getitem__)
    return best if 2 * fits[best] > len(sample) else TEXT
