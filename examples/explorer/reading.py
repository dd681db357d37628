"""Finds the table in a CSV file's text. What is guessed is in a Layout, which the page shows."""

import csv
import io
from collections.abc import Iterator
from itertools import chain, groupby, islice
from statistics import multimode
from typing import NamedTuple

# In a tie the first wins. A comma is the likeliest to be part of a cell.
SEPARATORS = {"\t": "Tab", ";": "Semicolon", "|": "Bar", ",": "Comma"}
MAX_COLUMNS = 250
MAX_CELL_LENGTH = 100_000
_SAMPLE_ROWS = 50

csv.field_size_limit(MAX_CELL_LENGTH)

Record = tuple[int, list[str]]  # a row, with the line on which it starts


class Layout(NamedTuple):
    separator: str
    header_line: int  # 0 if there is no header
    first_lines: dict[int, str]  # the beginning of each that could be the header


def _records(text: str, separator: str, *, start: int = 1, strict: bool) -> Iterator[Record]:
    """Each row that holds something, from the line `start` on."""
    lines = islice(io.StringIO(text, newline=""), start - 1, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = start
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield line, cells
            line = start + reader.line_num
    except csv.Error as error:
        fault = "a quote out of place"
        if "field limit" in str(error):
            fault = f"a cell of more than {MAX_CELL_LENGTH:,} characters, or an unclosed quote"
        raise ValueError(f"The row at line {line:,} has {fault}.") from None


def _width(cells: list[str]) -> int:
    """Without the empty cells that a spreadsheet pads a row with."""
    return max(at + 1 for at, cell in enumerate(cells) if cell.strip())


def _usual_width(sample: list[Record]) -> int:
    return max(multimode(_width(cells) for _, cells in sample), default=0)


def layout_of(text: str, separator: str | None = None, header_line: int | None = None) -> Layout:
    """Guesses what is not given.

    The separator is the one that splits the longest run of rows alike. The header is the first
    row that is as wide as most, since a title is narrower.
    """
    hint = text[4:5] if text.startswith("sep=") and text[4:5] in SEPARATORS else ""  # Excel's

    def sample(separator: str) -> list[Record]:
        records = _records(text[:MAX_CELL_LENGTH], separator, start=2 if hint else 1, strict=False)
        return list(islice(records, _SAMPLE_ROWS))

    def fit(separator: str) -> tuple[int, int, bool]:
        runs = groupby(len(cells) for _, cells in sample(separator))
        fits = ((len(list(run)), width, False) for width, run in runs if width > 1)
        return max(fits, default=(0, 0, separator == ","))

    separator = separator or hint or max(SEPARATORS, key=fit)
    rows = sample(separator)
    if header_line is None:
        usual = _usual_width(rows)
        wide = (line for line, cells in rows[:-1] if _width(cells) >= usual)
        header_line = next(wide, rows[0][0] if rows else 0)
    return Layout(separator, header_line, {n: separator.join(cells)[:40] for n, cells in rows})


def read(text: str, layout: Layout) -> Iterator[list[str]]:
    """The header, then the rows, all of one length. The lines above the header are left out."""
    if "\0" in text[:1000] or text.startswith("PK\x03\x04"):
        raise ValueError("It holds null bytes, so it is not a CSV file. Save it as CSV.")
    if (bad := text.find("\ufffd")) >= 0:
        line = len(text[: bad + 1].splitlines())
        raise ValueError(f"Line {line:,} is not in this encoding. Choose another one.")
    start = layout.header_line or min(layout.first_lines, default=1)
    records = _records(text, layout.separator, start=start, strict=True)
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
            raise ValueError(
                f"Line {line:,} has {_width(cells):,} cells, and the header has {width}. Choose "
                f"another separator or header, or quote a cell that holds {layout.separator!r}."
            )
        yield [*map(str.strip, cells[:width]), *[""] * (width - len(cells))]
