"""The explorer's reading and ordering, which need no browser."""

import csv
import runpy

import pytest
from support import ROOT

TABLE = [["Name", "Price", "Note"], ["Éva", "10.5", "a; b"], ["Bo, Jr", "-9", ""]]
CLEAN = 'Name,Price,Note\nÉva,10.5,a; b\n"Bo, Jr",-9,\n'


@pytest.fixture(scope="module")
def read():
    limit = csv.field_size_limit()
    reading = runpy.run_path(ROOT / "examples" / "explorer" / "reading.py")

    def read(text, odd=None, **given):
        layout = reading["layout_of"](text, **given)
        return list(reading["read"](text, layout, {} if odd is None else odd))

    yield read
    csv.field_size_limit(limit)


@pytest.fixture(scope="module")
def ordering():
    return runpy.run_path(ROOT / "examples" / "explorer" / "ordering.py")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "Name\tPrice\tNote\rÉva\t10.5\ta; b\rBo, Jr\t-9\t\r",
        'sep=;\nName;Price;Note\nÉva;10.5;"a; b"\nBo, Jr;-9',
        'Prices for May,,,\n,,,\nName, Price, Note,\n\nÉva, 10.5, a; b,\n"Bo, Jr", -9\n,,,\n',
        f"Exported,2025-03-01\n{CLEAN}",
        f'"Prices" for May\n{CLEAN}',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, text):
    assert read(text) == TABLE


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("Prices, March\nItem;Price\nTea;0,50", [["Item", "Price"], ["Tea", "0,50"]]),
        ("Item;Price, EUR\nTea;0,50", [["Item", "Price, EUR"], ["Tea", "0,50"]]),
        ("Item,Tags\nTea,a;b\nJam,c;d", [["Item", "Tags"], ["Tea", "a;b"], ["Jam", "c;d"]]),
        (",price\n0,1.5\n1,2.5", [["", "price"], ["0", "1.5"], ["1", "2.5"]]),
        (
            "name,age,\nAda,36,x\nBo,7,y",
            [["name", "age", ""], ["Ada", "36", "x"], ["Bo", "7", "y"]],
        ),
        ("Name\nÉva", [["Name"], ["Éva"]]),
        ("a,b", [["a", "b"]]),
    ],
)
def test_the_separator_and_the_header_are_found(read, text, table):
    assert read(text) == table


@pytest.mark.parametrize(
    ("line", "cells", "fault"),
    [
        ('1,"2', ["1", '"2'], "quote"),
        ('"1"x,2', ['"1"x', "2"], "quote"),
        ("1,2,3", ["1", "2,3"], "more cells"),
        ("1,\ufffd", ["1", "\ufffd"], "encoding"),
    ],
)
def test_an_odd_line_is_shown_and_named_and_spoils_no_other(read, line, cells, fault):
    odd = {}
    rows = read(f'a,b\n"x\ny",0\n{line}\n3,4\n"5",6\n7,8', odd)
    assert rows == [["a", "b"], ["x\ny", "0"], cells, ["3", "4"], ["5", "6"], ["7", "8"]]
    assert [(fault in text, lines) for text, lines in odd.items()] == [(True, [4])]


def test_a_choice_overrules_the_guess(read):
    assert read("Shop,May\na,b\n1,2", header_line=2) == [["a", "b"], ["1", "2"]]
    assert read("1,2\n3,4,5", header_line=0) == [["", "", ""], ["1", "2", ""], ["3", "4", "5"]]
    assert read("Price\n1,5\n2,5", separator=";") == [["Price"], ["1,5"], ["2,5"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "The file is empty"),
        ("PK\x03\x04", "not a CSV file"),
        ("a," * 1999 + "a", "2,000 columns, and the limit is 250"),
        ("a,b\n1," + "x" * 100_001, "line 2 has a cell of more than 100,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_the_cause(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("ascending", "separator", "kind"),
    [
        (["(200)", "-$5", "99.9", "1,200.5", "1,00,000"], ",", "numbers like 1,234.5"),
        (["−3", "99,9 €", "1.200,5", "2\u202f000"], ",", "numbers like 1.234,5"),
        (["1,234", "5"], ";", "numbers like 1.234,5"),
        (["12/31/99", "9/9/2025", "10/31/2025"], ",", "dates, month first"),
        (["31.1.2025", "1.2.2025"], ",", "dates, day first"),
        (["2.1.2025", "1.2.2025"], ";", "dates, day first"),
        (["1/2/2025 12:05 AM", "1/2/2025 9:00 AM", "1/2/2025 1:00 PM"], ",", "dates, month first"),
        (
            ["9 Feb 2025", "March 1, 2025", "2025-9-9", "2025-10-01T08:00:00Z"],
            ";",
            "dates, day first",
        ),
    ],
)
def test_a_column_sorts_by_what_its_cells_mean(ordering, ascending, separator, kind):
    assert ordering["kind_of"]([*ascending, "", "n/a"], separator) == kind
    keys = list(map(ordering["KEYS"][kind], ascending))
    assert keys == sorted(set(keys))


@pytest.mark.parametrize("cells", [["a", "b", "1"], ["+49 30 1234", "1.2.3.4"], ["", ""]])
def test_any_other_column_is_text(ordering, cells):
    assert ordering["kind_of"](cells, ",") == "text"
