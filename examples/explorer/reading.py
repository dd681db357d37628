"""Finds the table in a CSV file's text. What is guessed is in a Layout, which the page shows."""

import csv
import io
from collections.abc import Iterator
from itertools import chain, groupby, islice
from statistics import multimode
from typing import NamedTuple

# In a tie the first wins. A comma is the likeliest to be part of a cell.
SEPARATORS = {"\t": "Tab", ";": "Semicolon", "|": "Bar", ",": "Comma"}
ENCODINGS = {
    "utf-8": "UTF-8",
    "windows-1252": "Western",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "shift_jis": "Japanese",
    "gbk": "Chinese",
}
MAX_COLUMNS = 250
MAX_CELL_LENGTH = 100_000
_SAMPLE_ROWS = 50

csv.field_size_limit(MAX_CELL_LENGTH)

STRAY_QUOTE = "A quote is out of place, so the line was split at every separator"
EXTRA_CELLS = "There are more cells than the header has, so the last column holds the rest"
ABOVE_THE_HEADER = "What stands above the header is left out. The Header menu can change that"
WRONG_ENCODING = "A character is shown as \ufffd, which another encoding may mend"

Odd = dict[str, list[int]]  # the lines that have each of those faults
Record = tuple[int, list[str]]  # a row, with the line on which it starts


class Layout(NamedTuple):
    separator: str
    header_line: int  # 0 if there is no header
    first_lines: dict[int, str]  # the beginning of each that could be the header


def _records(text: str, separator: str, odd: Odd, *, start: int = 1) -> Iterator[Record]:
    """Each row that holds something, from the line `start` on."""
    lines = io.StringIO(text, newline="").readlines()
    line = start
    while line <= len(lines):
        start = line
        rest = map(lines.__getitem__, range(start - 1, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if "".join(cells).strip():
                    yield line, cells
                line = start + reader.line_num
        except csv.Error:  # a stray quote would swallow the rows after it, so its line stands alone
            cells = lines[line - 1].split(separator)
            if max(map(len, cells)) > MAX_CELL_LENGTH:
                fault = f"a cell of more than {MAX_CELL_LENGTH:,} characters"
                raise ValueError(f"The row at line {line:,} has {fault}.") from None
            odd.setdefault(STRAY_QUOTE, []).append(line)
            yield line, cells
            line += 1


def _width(cells: list[str]) -> int:
    """Without the empty cells that a spreadsheet pads a row with."""
    return max(at + 1 for at, cell in enumerate(cells) if cell.strip())


def _usual_width(sample: list[Record]) -> int:
    return max(multimode(_width(cells) for _, cells in sample), default=0)


def _could_be_the_header(cells: list[str], usual: int) -> bool:
    """A title is narrower than the rows. A header may leave its last column without a name."""
    is_names = _width(cells) > 1 and not any(cell.strip()[:1].isdigit() for cell in cells)
    return _width(cells) >= usual or (is_names and len(cells) >= usual == _width(cells) + 1)


def layout_of(text: str, separator: str | None = None, header_line: int | None = None) -> Layout:
    """Guesses what is not given.

    The separator is the one that splits the longest run of rows alike. The header is the first
    row that is as wide as most, since a title is narrower.
    """
    hint = text[4:5] if text.startswith("sep=") and text[4:5] in SEPARATORS else ""  # Excel's

    def sample(separator: str) -> list[Record]:
        records = _records(text[:MAX_CELL_LENGTH], separator, {}, start=2 if hint else 1)
        return list(islice(records, _SAMPLE_ROWS))

    def fit(separator: str) -> tuple[int, int, bool]:
        runs = groupby(len(cells) for _, cells in sample(separator))
        fits = ((len(list(run)), width, False) for width, run in runs if width > 1)
        return max(fits, default=(0, 0, separator == ","))

    separator = separator or hint or max(SEPARATORS, key=fit)
    rows = sample(separator)
    if header_line is None or header_line not in (0, *dict(rows)):
        usual = _usual_width(rows)
        wide = (line for line, cells in rows[:-1] if _could_be_the_header(cells, usual))
        header_line = next(wide, rows[0][0] if rows else 0)
    return Layout(separator, header_line, {n: separator.join(cells)[:40] for n, cells in rows})


def read(text: str, layout: Layout, odd: Odd) -> Iterator[list[str]]:
    """The header, then the rows, all of one length.

    The lines above the header are left out, and an odd row is read as well as it can be. Both are
    noted in `odd`.
    """
    if "\0" in text[:1000] or text.startswith("PK\x03\x04"):
        raise ValueError("It holds null bytes, so it is not a CSV file. Save it as CSV.")
    if "\ufffd" in text:
        lines = enumerate(io.StringIO(text, newline=""), 1)
        odd[WRONG_ENCODING] = [number for number, line in lines if "\ufffd" in line]
    if above := [line for line in layout.first_lines if line < layout.header_line]:
        odd[ABOVE_THE_HEADER] = above
    start = layout.header_line or min(layout.first_lines, default=1)
    records = _records(text, layout.separator, odd, start=start)
    sample = list(islice(records, _SAMPLE_ROWS))
    if not sample:
        raise ValueError("The file is empty.")
    if layout.header_line:
        usual, (_, header) = _usual_width(sample), sample.pop(0)
        header = header[: max(_width(header), usual)]
    else:
        header = [""] * max(_width(cells) for _, cells in sample)
    if (width := len(header)) > MAX_COLUMNS:
        raise ValueError(f"The file has {width:,} columns, and the limit is {MAX_COLUMNS}.")
    yield [name.strip() for name in header]
    for line, cells in chain(sample, records):
        if len(cells) > width and _width(cells) > width:
            odd.setdefault(EXTRA_CELLS, []).append(line)
            cells[width - 1] = layout.separator.join(cells[width - 1 : _width(cells)])
        yield [*map(str.strip, cells[:width]), *[""] * (width - len(cells))]
