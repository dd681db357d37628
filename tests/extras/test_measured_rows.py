"""A virtual list whose rows differ in height. What is in view must never jump."""

import pytest
from support import show

SETUP = """
    items = Signal(list(range(5000)))
    def row(n):
        return html(t'<li id="r{n.value}" style="height: {20 + n.value * 7919 % 300}px"><a href="#x">{n}</a></li>')"""
LIST = '<ul id=box style="{}; margin: 0; padding: 0">{{windowed(items, row, estimated_height=80)}}</ul>'
BOXES = {"box": "height: 400px; overflow: auto", "page": "list-style: none"}
HELPERS = """() => {
  const inBox = box.style.overflow;
  window.scroller = inBox ? box : document.scrollingElement;
  window.painted = () => new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
  // Each row in view, with its distance from the view's top.
  window.inView = () => {
    const top = inBox ? box.getBoundingClientRect().top : 0;
    const rows = [...box.querySelectorAll("[id^=r]")].map((row) => [row.id, row.getBoundingClientRect()]);
    const seen = rows.filter(([, r]) => r.bottom > top && r.top < top + scroller.clientHeight);
    const covers = seen.length && seen[0][1].top <= top + 9 && seen.at(-1)[1].bottom >= top + scroller.clientHeight - 40;
    if (!covers) throw new Error("there is a gap");
    return Object.fromEntries(seen.map(([id, r]) => [id, r.top - top]));
  };
}"""
WORST_JUMP = """async ([by, steps]) => {
  let worst = 0;
  while (steps--) {
    const before = inView(), from = scroller.scrollTop;
    scroller.scrollTop += by;
    const moved = scroller.scrollTop - from;
    await painted();
    for (const [id, top] of Object.entries(inView()))
      if (id in before) worst = Math.max(worst, Math.abs(before[id] - moved - top));
  }
  return worst;
}"""


@pytest.fixture(params=BOXES)
def page(request, tab):
    show(tab, SETUP, LIST.format(BOXES[request.param]))
    tab.page.evaluate(HELPERS)
    tab.page.evaluate("painted()")
    yield tab.page
    tab.page.evaluate("scrollTo(0, 0)")


def jump(page, top):
    return page.evaluate(f"scroller.scrollTop = {top}, painted().then(inView)")


def test_scrolling_moves_each_row_by_just_that_distance_and_reaches_both_ends(page):
    assert page.evaluate(WORST_JUMP, [170, 12]) <= 1
    assert 2000 < int(next(iter(jump(page, "scroller.scrollHeight / 2")))[1:]) < 3000
    assert page.evaluate(WORST_JUMP, [-230, 15]) <= 1
    assert "r4999" in jump(page, 1e9)
    jump(page, 1500)
    assert page.evaluate(WORST_JUMP, [-300, 25]) <= 1
    assert 0 <= page.evaluate("inView().r0") <= 9
    assert page.locator("#box [id^=r]").count() < 20


@pytest.mark.parametrize("top", [0, 50_000])
def test_nothing_jumps_when_rows_come_or_go_above_or_one_grows(tab, page, top):
    before = jump(page, top)
    for change in ("[*range(6000, 9000), *items.value]", "items.value[3:]", "[*items.value, 9999]"):
        tab.python(f"items.value = {change}")
        after = page.evaluate("painted().then(inView)")
        assert {id: after[id] for id in before} == pytest.approx(before, abs=1), change
    page.evaluate("box.querySelector('[id^=r]').style.height = '700px'")
    assert page.evaluate("painted().then(inView)") == pytest.approx(after, abs=1)


def test_a_sort_stays_where_it_is_and_a_filter_at_the_new_end(tab, page):
    tab.python("items.value = items.value[999::-1]")
    assert "r999" in page.evaluate("painted().then(inView)")
    jump(page, 40_000)
    for kept in ("list(range(30))", "[]", "list(range(30))"):
        tab.python(f"items.value = {kept}")
        page.evaluate("painted()")
    assert "r0" in page.evaluate("inView()")


def test_a_focused_row_stays_and_tab_returns_to_it(page):
    page.focus("#r1 a")
    jump(page, 60_000)
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.textContent") == "2"
    assert "r2" in page.evaluate("painted().then(inView)")


def test_rows_that_are_far_from_their_estimate_still_fill_the_view(tab):
    for estimate in (2, 3000):
        show(tab, SETUP, LIST.format(BOXES["box"]).replace("=80", f"={estimate}"))
        tab.page.evaluate(HELPERS)
        tab.page.evaluate("painted()")
        jump(tab.page, "scroller.scrollHeight / 2")
        assert tab.page.evaluate(WORST_JUMP, [-200, 5]) <= 1
        assert "r4999" in jump(tab.page, 1e9)
        assert "r0" in jump(tab.page, 0)


def test_end_and_home_go_all_the_way(page):
    page.focus("#r0 a")
    for key, row in (("End", "r4999"), ("Home", "r0")):
        page.keyboard.press(key)
        page.wait_for_timeout(400)
        assert row in page.evaluate("painted().then(inView)")


def test_tab_goes_through_rows_that_are_taller_than_the_view(tab):
    setup = """
        items = range(99)
        def row(n):
            height = 900 if n.value % 3 == 2 else 30
            return html(t'<li style="margin: 8px 0"><p style="height: {height}px"></p><button>{n}</button></li>')"""
    show(tab, setup, LIST.format(BOXES["box"]))
    tab.page.evaluate(HELPERS)
    assert tab.page.evaluate("painted().then(() => box.scrollTop)") == 0
    tab.page.focus("#box button")
    for key, expected in [
        *(("Tab", n) for n in range(1, 9)),
        *(("Shift+Tab", n) for n in (7, 6, 5, 4)),
    ]:
        tab.page.keyboard.press(key)
        assert tab.page.evaluate("painted().then(() => document.activeElement.textContent)") == str(
            expected
        )
