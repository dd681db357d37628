"""Finds the table in a CSV file's text, as people and spreadsheets save it."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

_DELIMITERS = ",;\t|"
_SAMPLE_ROWS = 50

csv.field_size_limit(2**31 - 1)


def _records(text: str, delimiter: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds something, with the line on which it starts."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"The row at line {line:,} has a quote out of place ({error}).") from None


def _width(cells: list[str]) -> int:
    """Without the empty cells that a spreadsheet pads a row with."""
    return max(at + 1 for at, cell in enumerate(cells) if cell.strip())


def delimiter_of(text: str) -> str:
    """The one that splits the most rows alike, and among those, into the most cells."""

    def fit(delimiter: str) -> tuple[int, int]:
        sample = islice(_records(text[:100_000], delimiter, strict=False), _SAMPLE_ROWS)
        counts = Counter(len(cells) for _, cells in sample if len(cells) > 1)
        return max(((rows, cells) for cells, rows in counts.items()), default=(0, 0))

    return text[4] if text[:4] == "sep=" and text[4:5].strip("\r\n") else max(_DELIMITERS, key=fit)


def read(text: str, delimiter: str) -> Iterator[list[str]]:
    """The header, then the rows, all of one length. Titles above the header are left out."""
    if "\0" in text[:1000] or text.startswith("PK\x03\x04"):
        raise ValueError("This is not a CSV file. In a spreadsheet, choose Save as CSV.")
    if (bad := text.find("\ufffd")) >= 0:
        line = len(text[: bad + 1].splitlines())
        raise ValueError(f"Line {line:,} is not in this encoding. Choose another one.")
    records = _records(text, delimiter, strict=True)
    sample = list(islice(records, _SAMPLE_ROWS))[text.startswith("sep=") :]
    if not sample:
        raise ValueError("The file is empty.")
    usual = Counter(_width(cells) for _, cells in reversed(sample)).most_common(1)[0][0]
    # A header may leave some names out, and a title fills at most half of a row.
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in sample]
    top = next((at for at, count in enumerate(filled) if 2 * count > usual), 0)
    header = sample[top][1][: max(_width(sample[top][1]), usual)]
    width = len(header)
    yield [name.strip() or f"Column {at + 1}" for at, name in enumerate(header)]
    for line, cells in chain(sample[top + 1 :], records):
        if len(cells) > width and _width(cells) > width:
            raise ValueError(
                f"Line {line:,} has {_width(cells)} cells, and the header has {width}. "
                f"Put quotes around a cell that holds {delimiter!r}."
            )
        yield [*map(str.strip, cells[:width]), *[""] * (width - len(cells))]
