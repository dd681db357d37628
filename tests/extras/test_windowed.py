import pytest
from support import show

IN_VIEW = """() => {
    const box = document.querySelector("#box"), { top, left } = box.getBoundingClientRect();
    return [2, box.clientHeight - 2].map((y) => document.elementFromPoint(left + 5, top + y).textContent);
}"""
TABLE = """<div id=box style="height: 280px; overflow: auto"><div style="overflow-x: auto">
    <table style="border-spacing: 0"><tbody>{windowed(rows, row)}</tbody></table></div></div>"""
SETUP = """
    rows = Signal(range(1_000_000))
    def row(n):
        return html(t'<tr><td style="height: 28px; padding: 0">{n}</td><td style="padding: 0"><input style="height: 10px"></td></tr>')"""


def scroll(tab, top):
    tab.page.evaluate(
        "(top) => { box.scrollTop = top; return new Promise((go) => requestAnimationFrame(() => setTimeout(go))) }",
        top,
    )
    return tab.page.evaluate(IN_VIEW)


@pytest.mark.parametrize("count", [10**6, 10**8])
def test_steps_skip_no_row_of_a_list_that_is_too_high_and_jumps_go_their_way(tab, count):
    show(tab, SETUP.replace("1_000_000", f"{count}"), TABLE)

    def step(by):
        return int(scroll(tab, tab.page.evaluate("box.scrollTop") + by)[0])

    middle = int(scroll(tab, tab.page.evaluate("box.scrollHeight / 2"))[0])
    assert middle == pytest.approx(count / 2, rel=0.01)
    assert [step(by) - middle for by in (280, 700, -56, -700)] == [10, 35, 33, 8]
    scroll(tab, 2000)
    up = [step(-280) for _ in range(3)]
    assert (up[0] - up[1], up[1] - up[2]) == (10, 10)
    assert scroll(tab, 0) == ["0", "9"]
    assert scroll(tab, 1e9) == [f"{count - 10}", f"{count - 1}"]
    tab.python(f"rows.value = range({count + 100})")
    assert step(0) == count - 10
    assert tab.page.evaluate("box.scrollHeight") <= 15e6


def test_a_million_rows_in_a_table(tab):
    show(tab, SETUP, TABLE)
    assert scroll(tab, 280) == ["10", "19"]
    middle = int(scroll(tab, 7e6)[0])
    assert int(scroll(tab, 7e6 + 280)[0]) == middle + 10
    assert scroll(tab, 1e9) == ["999990", "999999"]
    assert tab.page.locator("tr").count() < 25
    assert tab.page.get_attribute("table", "aria-rowcount") == "1000000"
    assert tab.page.get_attribute("tr:has-text('999999')", "aria-rowindex") == "1000000"
    tab.python("rows.value = range(12)")
    assert scroll(tab, 1e9) == ["2", "11"]


def test_the_focused_row_stays_while_it_is_out_of_view_or_moved(tab):
    show(tab, SETUP, TABLE)
    scroll(tab, 0)
    tab.page.fill("input >> nth=3", "typed")
    assert scroll(tab, 28 * 8) == ["8", "17"]
    scroll(tab, 5e6)
    tab.python("rows.value = range(-5, 1_000_000)")
    assert tab.page.evaluate(
        "[document.activeElement.value, document.activeElement.closest('tr').ariaRowIndex]"
    ) == ["typed", "9"]
    assert scroll(tab, 0) == ["-5", "4"]


def test_tab_and_typing_go_on_from_a_focused_row_that_has_left_the_view(tab):
    show(tab, SETUP, TABLE)
    for start, away, key, step in [
        (280, 5e6, "Tab", 1),
        (7e6, 0, "Shift+Tab", -1),
        (9e6, 9e6 + 900, "x", 0),
    ]:
        row = int(scroll(tab, start)[0]) + 3
        tab.page.focus(f"[aria-rowindex='{row + 1}'] input")
        scroll(tab, away)
        tab.page.keyboard.press(key)
        first, last = map(int, scroll(tab, tab.page.evaluate("box.scrollTop")))
        assert first < row < last
        assert tab.page.inner_text("tr:focus-within").strip() == f"{row + step}"
    assert tab.page.input_value(":focus") == "x"


def test_a_list_is_lower_in_firefox(tab):
    tab.page.evaluate("window.supports = CSS.supports; void (CSS.supports = () => true)")
    try:
        show(tab, SETUP, TABLE)
    finally:
        tab.page.evaluate("CSS.supports = supports; delete window.supports")
    assert scroll(tab, 1e9) == ["999990", "999999"]
    assert 3.9e6 < tab.page.evaluate("box.scrollHeight") <= 4e6


def test_stripes_stay_on_their_rows(tab):
    show(tab, SETUP, TABLE)
    scroll(tab, 0)
    tab.page.focus("input >> nth=1")
    for first in range(3, 10):
        assert scroll(tab, 28 * first)[0] == f"{first}"
        assert tab.page.locator("tr:nth-child(odd)[aria-rowindex='12']").count() == 1


def test_a_list_that_the_page_scrolls(tab):
    show(
        tab,
        "",
        """<ul>{windowed(range(5000), lambda n: html(t"<li style='height: 20px'>{n}</li>"), row_height=20)}</ul>""",
    )
    tab.page.keyboard.press("End")
    last = tab.page.wait_for_selector("li:text-is('4999')")
    assert [last.get_attribute(name) for name in ("aria-posinset", "aria-setsize")] == [
        "5000",
        "5000",
    ]


@pytest.mark.parametrize("style", ["transform: scale(.4)", "zoom: 1.5"])
def test_a_scaled_box_shows_its_rows(tab, style):
    show(tab, SETUP.replace("1_000_000", "100_000"), f'<div style="{style}">{TABLE}</div>')
    for top in (28_000, 2_000_012):
        scroll(tab, top)
        first, last = (
            tab.page.evaluate("""() => { const { top, bottom, left } = box.getBoundingClientRect();
            return [top + 3, bottom - 3].map((y) => +document.elementFromPoint(left + 3, y).textContent) }""")
        )
        assert abs(first - top // 28) <= 1
        assert last - first in (9, 10)


@pytest.mark.parametrize(
    ("row", "position"),
    [("div", None), ("li", "1"), ("div role=option", "1"), ("li role=none", None)],
)
def test_only_a_row_whose_role_allows_it_gets_its_position(tab, row, position):
    setup = f"row = lambda n: html(t'<{row} class=row style=height:28px>{{n}}</{row.split()[0]}>')"
    show(
        tab,
        setup,
        '<div id=box style="height: 280px; overflow: auto">{windowed(range(99), row)}</div>',
    )
    tab.page.wait_for_selector(".row >> nth=9")
    assert tab.page.get_attribute(".row", "aria-posinset") == position
