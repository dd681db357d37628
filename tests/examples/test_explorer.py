import codecs

import pytest
from microtick.build import apps
from microtick.serve.server import in_background
from microtick.testing import measure
from support import ROOT, Tab

CLEAN = 'Name,Price\nÉva,10.5\n"Bo, Jr",-9\n=1+1,\n'
ROWS = [["2", "Bo, Jr", "-9"], ["1", "Éva", "10.5"], ["3", "=1+1", ""]]


@pytest.fixture(scope="module")
def explorer(browser):
    site = apps.build(ROOT / "examples" / "explorer", warnings=True)
    with in_background(site.all_files(), {}) as server, Tab(browser, server.url) as tab:
        yield tab
        assert (tab.take_errors(), tab.warnings) == ([], [])


def choose(tab, name, data):
    tab.python(
        "import microtick.router as r; r.navigate('/'); state.words.set(''); state.sort_by.set('Price'); state.descending.set(False)"
    )
    tab.page.set_input_files("#file", {"name": name, "mimeType": "text/csv", "buffer": data})
    tab.page.wait_for_selector(
        f"h1:text-is('{name}') ~ table[aria-busy=false], [role=alert]:not(:text-is(''))"
    )
    return tab.page.eval_on_selector_all(
        "tbody tr[aria-rowindex]",
        "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))",
    )


VARIANTS = {
    "clean": CLEAN.encode(),
    "excel": codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
    "unicode-text": "Name\tPrice\rÉva\t10.5\rBo, Jr\t-9\r=1+1\t\r".encode("utf-16"),
    "title": 'Prices for May,,\n,,\nName, Price,\n\nÉva, 10.5,\n"Bo, Jr", -9,\n=1+1\n,,\n'.encode(),
    "sep": "sep=;\nName;Price\nÉva;10.5\nBo, Jr;-9\n=1+1;".encode(),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_file_reads_the_same_however_it_was_saved(explorer, name):
    assert choose(explorer, f"{name}.csv", VARIANTS[name]) == ROWS


def test_decimal_commas_sort_as_numbers(explorer):
    rows = choose(explorer, "de.csv", b"Name;Price\na;1.200,5\nb;99,9\nc;100\nd;n/a\ne;(200)")
    assert [row[1] for row in rows] == ["e", "b", "c", "a", "d"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CLEAN.encode("cp1252"), "Line 2 is not in this encoding"),
        (b"a,b\n1,2\n3,4\n1,2,3", "Line 4 has 3 cells"),
        (b'a,b\n1,"2\n3,4', "The row at line 2 has a quote out of place"),
        (b"", "The file is empty"),
    ],
)
def test_a_bad_file_is_named_and_the_last_stays_open(explorer, data, message):
    choose(explorer, "good.csv", CLEAN.encode())
    assert choose(explorer, "bad.csv", data) == ROWS
    assert message in explorer.page.inner_text("header")
    explorer.python("state.file.set(None); await state.opened")


def test_a_formula_stays_text_in_the_download(explorer):
    choose(explorer, "formula.csv", CLEAN.encode())
    with explorer.page.expect_download() as pending:
        explorer.page.click("#download")
    assert (
        pending.value.path().read_bytes().decode("utf-8-sig")
        == 'Name,Price\r\n"Bo, Jr",-9\r\nÉva,10.5\r\n\'=1+1,\r\n'
    )


def test_from_the_sample_to_a_row_and_through_a_reload(explorer):
    page = explorer.page
    choose(explorer, "before.csv", CLEAN.encode())
    with measure(page) as m:
        page.click("#sample")
        page.wait_for_selector("text=100,000 of 100,000 rows")
        page.type("#filter", "kraków 100007")
        page.wait_for_selector("table[aria-busy=false]")
    assert m.longest_block_ms < m.ms / 5
    page.fill("#filter", "199999")
    page.click("a[href='#/rows/100000']")
    assert "199999" in page.inner_text("dl")
    page.reload()
    explorer.wait_until()
    page.wait_for_selector("text=has only 40 rows")
    assert explorer.python("state.words.value") == "199999"
