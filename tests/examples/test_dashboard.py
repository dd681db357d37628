"""examples/dashboard, used as a person would use it."""

import re

import pytest
from microtick.build import apps
from playwright.sync_api import expect
from support import ROOT, Tab, serve

FOLDER = ROOT / "examples" / "dashboard"
PATIENCE = 30_000
ROWS = ".stocks tbody tr:not([data-spacer])"


@pytest.fixture(scope="module")
def dashboard(browser):
    with (
        serve(apps.build(FOLDER, warnings=True).all_files()) as server,
        Tab(browser, server.url) as tab,
    ):
        yield tab
        assert all(url.startswith((server.url, "data:", "blob:")) for url in tab.requests)


@pytest.fixture
def page(dashboard):
    """The app mounted afresh, and paused."""
    dashboard.python("router.navigate('?live=false'); mount('#app', app)")
    dashboard.python("__import__('market').outage.value = False")
    yield dashboard.page
    assert (dashboard.take_errors(), dashboard.warnings) == ([], [])


def column(page, number):
    return page.locator(f"{ROWS} td:nth-child({number})").all_text_contents()


def numbers(page, number):
    return [float(re.sub("[,%]", "", text)) for text in column(page, number)]


def retype(page, selector, text):
    page.focus(selector)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("Backspace")
    page.keyboard.type(text)


def next_tick(page):
    expect(page.locator("#worth")).not_to_have_text(page.inner_text("#worth"), timeout=PATIENCE)


def test_it_never_touches_javascript():
    sources = [file.read_text("utf-8") for file in FOLDER.glob("*.py")]
    assert sources
    assert not any(re.search(r"\b(js|pyodide|create_proxy)\b", source) for source in sources)


def test_the_stream_reaches_each_panel_and_they_agree_once_it_is_paused(page):
    sectors = page.inner_text("#sectors")
    page.select_option("header select", "1000")
    page.check("header input")
    expect(page.locator("#sectors")).not_to_have_text(sectors, use_inner_text=True)
    page.wait_for_function("document.querySelector('#holdings polyline').points.length > 3")
    page.uncheck("header input")
    page.wait_for_function("""() => {
        const number = (node) => +node.textContent.replaceAll(",", "");
        const parts = [...document.querySelectorAll("#sectors td:nth-child(2)")].map(number);
        return Math.abs(parts.reduce((a, b) => a + b) - number(worth)) < 6;
    }""")
    last = page.locator("#log [aria-posinset]").last
    expect(last).to_be_in_viewport()
    assert last.evaluate("(row) => row.ariaPosInSet === row.ariaSetSize")


def test_the_order_follows_the_trades(page):
    page.press(".stocks th:nth-child(7) button", "Enter")
    assert numbers(page, 7) == sorted(numbers(page, 7))
    page.keyboard.press("Enter")
    assert page.text_content("th[aria-sort=descending]") == "Change"
    order = column(page, 1)
    page.select_option("header select", "5000")
    page.check("header input")
    expect(page.locator(f"{ROWS} td:nth-child(1)")).not_to_have_text(order)
    page.uncheck("header input")
    page.wait_for_function(f"""[...document.querySelectorAll("{ROWS} td:nth-child(7)")]
        .map((cell) => parseFloat(cell.textContent)).every((n, at, all) => !at || n <= all[at - 1])""")


def test_the_settings_outlast_a_reload_and_junk_does_no_harm(dashboard, page):
    page.select_option("header select", "10")
    page.click(".stocks th:nth-child(2) button")
    retype(page, "[type=search]", "mills & é")
    assert page.evaluate("location.hash") == (
        "#/?live=false&rate=10&sort=Name&filter=mills%20%26%20%C3%A9"
    )
    page.reload()
    dashboard.wait_until()
    assert [page.input_value(name) for name in ("header select", "[type=search]")] == [
        "10",
        "mills & é",
    ]
    assert (page.is_checked("header input"), page.text_content("th[aria-sort]")) == (False, "Name")
    page.evaluate("location.hash = '/?rate=-1e9x&sort=%ff&live=maybe'")
    next_tick(page)
    assert page.input_value("header select") == "200"
    page.evaluate("location.hash = '/?rate=-7'")
    page.wait_for_function("location.hash === '#/'")
    assert page.input_value("header select") == "200"


def test_the_filter_narrows_the_table_as_one_types(page):
    retype(page, "[type=search]", "LABS lum")
    assert page.inner_text(".stocks output") == "10 of 1,000"
    assert [bool(re.fullmatch(r"Lum\w+ Labs", name)) for name in column(page, 2)] == [True] * 10
    page.keyboard.type("<b>")
    assert page.inner_text(".scroller > p:visible") == "Nothing matches “LABS lum<b>”."
    retype(page, "[type=search]", "")
    assert page.inner_text(".stocks output") == "1,000 of 1,000"


def test_the_form_is_typed_in_while_rows_tick_and_sort(page):
    symbol = column(page, 1)[3]
    page.click(f"{ROWS} >> nth=3")
    page.fill("[type=search]", symbol)
    page.click(".stocks th:nth-child(6) button")
    page.check("header input")
    retype(page, "[name=name]", "Zoë Co")
    for _ in " Co":
        page.keyboard.press("ArrowLeft")
    next_tick(page)
    page.keyboard.type(" <&>")
    page.uncheck("header input")
    page.focus("[name=sector]")
    page.keyboard.type("Tr")
    page.check("[value=Sell]")
    retype(page, "[name=shares]", "1250")
    row = page.locator("tr[aria-current=true] td")
    assert row.nth(1).text_content() != "Zoë <&> Co"
    page.keyboard.press("Enter")
    assert row.all_text_contents()[:5] == [symbol, "Zoë <&> Co", "Transport", "Sell", "1,250"]
    assert page.evaluate("document.activeElement.name") == "shares"
    assert page.is_disabled("[type=submit]")


def test_a_bad_draft_is_explained_and_can_be_reverted(page):
    saved = column(page, 5)[0]
    for typed in ("", "-3", "1.5", "1e400"):
        retype(page, "[name=shares]", typed)
        page.keyboard.press("Enter")
        assert "whole number" in page.inner_text("form [role=alert]")
        assert column(page, 5)[0] == saved
    page.click("tr[aria-current=true]")
    assert page.is_enabled("form [type=button]")
    page.click("form [type=button]")
    assert (page.input_value("[name=shares]"), page.inner_text("form [role=alert]")) == (saved, "")


def test_the_history_loads_fails_and_is_retried(page):
    caption = page.locator("figcaption")
    expect(caption).to_contain_text("60 days", timeout=PATIENCE)
    first = page.get_attribute("aside polyline", "points")
    page.check(".aside input")
    page.click(f"{ROWS} >> nth=1")
    expect(caption).to_contain_text("not answering", timeout=PATIENCE)
    page.uncheck(".aside input")
    page.click("figcaption button")
    expect(caption).to_contain_text("60 days", timeout=PATIENCE)
    second = page.get_attribute("aside polyline", "points")
    assert len(second.split()) == 60 and second != first
