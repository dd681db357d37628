import codecs

import pytest
from microtick.build import apps
from playwright.sync_api import expect
from support import ROOT, Tab, serve

CLEAN = 'Name,Price\nÉva,10.5\n"Bo, Jr",-9\n=1+1,\n'
ROWS = [["1", "Éva", "10.5"], ["2", "Bo, Jr", "-9"], ["3", "=1+1", ""]]


@pytest.fixture(scope="module")
def explorer(browser):
    site = apps.build(ROOT / "examples" / "explorer", warnings=True)
    with serve(site.all_files()) as server, Tab(browser, server.url) as tab:
        yield tab
        assert (tab.take_errors(), tab.warnings) == ([], [])


def rows(tab):
    tab.python(
        "import asyncio; await asyncio.gather(state.opened, return_exceptions=True); await state.result; None"
    )
    return tab.page.eval_on_selector_all(
        "tbody tr[aria-rowindex]",
        "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))",
    )


def choose(tab, name, data):
    tab.page.set_input_files("#file", {"name": name, "mimeType": "text/csv", "buffer": data})
    return rows(tab)


def select(tab, control, value):
    tab.page.select_option(control, value)
    return rows(tab)


def sort(tab, column):
    tab.page.click(f"thead button >> nth={column}")
    return [row[column + 1] for row in rows(tab)]


def assumed(tab):
    return [tab.page.input_value(control) for control in ("#separator", "#header", "#encoding")]


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
        "Name\tPrice\rÉva\t10.5\rBo, Jr\t-9\r=1+1\t\r".encode("utf-16"),
    ],
    ids=["excel", "unicode-text"],
)
def test_a_byte_order_mark_names_the_encoding(explorer, data):
    assert choose(explorer, "marked.csv", data) == ROWS


def test_what_was_assumed_is_shown_can_be_changed_and_ends_with_the_file(explorer):
    assert choose(explorer, "a.csv", b"Prices, March\nItem;Price\nTea;0,50") == [
        ["1", "Tea", "0,50"]
    ]
    assert assumed(explorer) == [";", "2", "utf-8"]
    assert explorer.page.inner_text("#odd").startswith("Line 1: What stands above the header")
    assert select(explorer, "#separator", "\t") == [["1", "Item;Price"], ["2", "Tea;0,50"]]
    assert select(explorer, "#header", "0")[0] == ["1", "Prices, March"]
    choose(explorer, "western.csv", CLEAN.encode("cp1252"))
    assert explorer.page.inner_text("#odd").startswith("Line 2: A character is shown as \ufffd")
    assert select(explorer, "#encoding", "windows-1252") == ROWS
    assert choose(explorer, "clean.csv", CLEAN.encode()) == ROWS
    assert assumed(explorer) == [",", "1", "utf-8"]


def test_each_column_sorts_by_its_own_kind_which_can_be_changed(explorer):
    text = "A,A,When\nZoë,10,2/1/2025\nŁukasz,n/a,1/2/2025\nadam,9,\nÉva,-1,3/1/2025"
    choose(explorer, "kinds.csv", text.encode())
    assert sort(explorer, 0) == ["adam", "Éva", "Łukasz", "Zoë"]
    assert sort(explorer, 1) == ["-1", "9", "10", "n/a"]
    assert sort(explorer, 1) == ["10", "9", "-1", "n/a"]
    assert explorer.page.locator("[aria-sort]").count() == 1
    assert sort(explorer, 2) == ["1/2/2025", "2/1/2025", "3/1/2025", ""]
    assert explorer.page.input_value("#kind") == "dates, month first"
    by_day = select(explorer, "#kind", "dates, day first")
    assert [row[3] for row in by_day] == ["2/1/2025", "3/1/2025", "1/2/2025", ""]


def test_a_file_that_is_chosen_again_is_read_again(explorer, tmp_path):
    for word in ("old", "new"):
        (tmp_path / "same.csv").write_text(f"a,b\n{word},1")
        explorer.page.set_input_files("#file", tmp_path / "same.csv")
        assert rows(explorer) == [["1", word, "1"]]
        assert explorer.page.input_value("#file") == ""  # else a browser reports no change


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ("['a,b\\n1,', 'x'.repeat(5e6)]", "a cell of more than 100,000 characters"),
        ("Array(201).fill(new Blob([new Uint8Array(1e6)]))", "larger than the limit of 200 MB"),
    ],
)
def test_a_file_past_a_limit_is_refused_and_the_last_stays_open(explorer, parts, message):
    choose(explorer, "good.csv", CLEAN.encode())
    explorer.page.evaluate(f"window.large = new Blob({parts})")
    explorer.python("import js; state.open_file('large.csv', js.large)")
    assert rows(explorer) == ROWS
    assert message in explorer.page.inner_text("[role=alert]")


def test_the_download_changes_only_formulas_and_says_so(explorer):
    def download():
        with explorer.page.expect_download() as pending:
            explorer.page.click("#download")
        return pending.value.path().read_bytes().decode("utf-8-sig")

    text = ',Note\r\n+49 30 123,=1+1\r\n-$9,"Bo, Jr"\r\n-2+cmd|x,Éva\r\n'
    choose(explorer, "formula.csv", text.encode())
    assert download() == text.replace("=1", "'=1").replace("-2", "'-2")
    assert explorer.page.inner_text("#escaped").endswith("runs them: 2")
    explorer.page.uncheck("#escape")
    assert (download(), explorer.page.inner_text("#escaped")) == (text, "")
    explorer.page.check("#escape")


def test_an_address_belongs_to_its_file_through_a_reload(explorer):
    page = explorer.page
    choose(explorer, "before.csv", CLEAN.encode())
    page.fill("#filter", "Bo")
    page.wait_for_url("**filter=Bo")
    page.click("#sample")
    page.wait_for_selector("text=100,000 of 100,000 rows")  # without the last file's filter
    page.fill("#filter", "100006")
    page.click("a[href^='#/rows/7?']")
    assert "100006" in page.inner_text("dl")
    page.wait_for_url("**/rows/7?file=sample.csv&bytes=*&filter=100006")
    page.reload()
    explorer.wait_until()
    page.wait_for_selector("text=sample.csv is not open")
    page.click("#sample")
    assert "100006" in page.inner_text("dl")
    page.click("text=All rows")
    assert page.input_value("#filter") == "100006"
    assert page.evaluate("localStorage.length") == 0  # which another tab would share
    while "before.csv" not in page.url:
        page.go_back()
    page.wait_for_selector("text=before.csv is not open")
    assert choose(explorer, "before.csv", CLEAN.encode()) == [["2", "Bo, Jr", "-9"]]


def test_an_address_keeps_how_its_file_is_read(explorer):
    page, data = explorer.page, "name,age\nJosé,36,x\nBob,7,y\nCy,9".encode("cp1252")
    choose(explorer, "most.csv", data)
    select(explorer, "#encoding", "windows-1252")
    select(explorer, "#header", "1")
    page.click("a[href^='#/rows/1?']")
    expect(page.locator("dd").first).to_have_text("José")
    page.reload()
    explorer.wait_until()
    choose(explorer, "most.csv", data)
    expect(page.locator("dd").first).to_have_text("José")
    select(explorer, "#header", "2")
    expect(page.locator("dd").first).to_have_text("Bob")
    choose(explorer, "refused.csv", b"\0")
    page.go_back()
    expect(page.locator("#header")).to_have_value("1")
    expect(page.locator("tbody tr[aria-rowindex] td").first).to_have_text("José")
    page.evaluate("location.hash = location.hash.replace(/encoding.*/, 'encoding=x&header=999')")
    expect(page.locator("#header")).to_have_value("2")
    assert assumed(explorer) == [",", "2", "utf-8"]
