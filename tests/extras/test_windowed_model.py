"""A virtual list against a model of what its reader sees, and the ways in which it follows."""

import random

import pytest
from support import show

# Each row reads the layout as it appears, as a second list or a tooltip would.
HEIGHTS = {"row_height=24": "24", "estimated_height=40": "20 + n.value * 7919 % 70"}
SETUP = """
    items, first = Signal(list(range(3000))), Signal({first})
    def row(n):
        return html(t'<li id="r{{n.value}}" ref={{(lambda li: li.offsetTop)}} style="height: {{{height}}}px">{{n}}</li>')"""
LIST = """<div id=panel><ul id=box tabindex=0 style="height: 300px; overflow: auto; margin: 0">
    {{windowed(items, row, position=first, {options})}}</ul></div>"""
# What the next paint shows: each row in view, with its distance from the view's top and bottom.
HELPERS = """() => {
  window.inView = () => {
    const { top, bottom } = box.getBoundingClientRect();
    return [...box.querySelectorAll("[id^=r]")].map((row) => [+row.id.slice(1), row.getBoundingClientRect()])
      .filter(([, r]) => r.bottom > top + 1 && r.top < bottom - 1).map(([n, r]) => [n, r.top - top, r.bottom - bottom]);
  };
  window.painted = () => new Promise((go) => requestAnimationFrame(() => setTimeout(() => go(inView()))));
}"""


@pytest.fixture(params=HEIGHTS)
def start(request, tab):
    def started(follow=False, first=0):
        setup = SETUP.format(height=HEIGHTS[request.param], first=first)
        show(tab, setup, LIST.format(options=f"{request.param}, follow={follow}"))
        tab.page.evaluate(HELPERS)
        return tab.page.evaluate("painted()")

    started.is_measured = request.param.startswith("estimated")
    return started


def is_at_the_end(seen, items):
    return not items or (seen[-1][0] == items[-1] and seen[-1][2] <= 1)


@pytest.mark.parametrize("follow", [False, True])
@pytest.mark.parametrize("seed", [1, 6, 20])
def test_random_steps(tab, start, follow, seed):
    chance, page, log = random.Random(seed), tab.page, []
    everything = items = list(range(3000))
    seen = start(follow)

    for _ in range(60):
        before, old = seen, items
        step = chance.choice("scroll scroll jump end top position resize filter clear prepend append trim".split())  # fmt: skip
        is_hidden = step not in ("scroll", "jump", "end", "top") and chance.random() < 0.3
        n = chance.choice([1, 3, 40, 700])
        log[:] = [f"{step} {n}, hidden: {is_hidden}, from {len(old)} rows and {before}"]
        if is_hidden:
            page.evaluate("panel.hidden = true, painted()")
        if step == "scroll":
            n *= chance.choice([1, -1])
            page.evaluate(f"box.scrollTop += {n}")
        elif step in ("jump", "end", "top"):
            share = {"jump": chance.random(), "end": 1, "top": 0}[step]
            page.evaluate(f"box.scrollTop = box.scrollHeight * {share}")
        elif step == "resize":
            page.evaluate(f"box.style.height = '{chance.randrange(120, 600)}px'")
        elif step == "position":
            n = chance.randrange(len(items) + 5) if items else 0
            tab.python(f"first.value = {n}")
        else:
            if step == "prepend":
                added = list(range(everything[0] - n, everything[0]))
                everything, items = added + everything, added + items
            elif step == "append":
                added = list(range(everything[-1] + 1, everything[-1] + 1 + n))
                everything, items = everything + added, items + added
            elif step == "trim":
                items = items[n:]
            else:
                items = (
                    everything if step == "clear" else [i for i in everything if i % (n + 1) == 1]
                )
            tab.python(f"items.value = {items}")
        if is_hidden:
            page.evaluate("painted().then(() => { panel.hidden = false })")
        seen = page.evaluate("painted()")

        shown, was = [row[0] for row in seen], [row[0] for row in before]
        at = items.index(shown[0]) if items else 0
        assert shown == items[at : at + len(shown)], log
        if not items:
            continue
        is_end = is_at_the_end(seen, items)
        assert seen[0][1] <= 1 and (seen[-1][2] >= -1 or len(shown) == len(items)), log
        assert tab.python("first.value") == at, log
        was_at = old.index(was[0]) if old else 0
        moved_to = items.index(was[0]) if old and was[0] in items else None
        is_together = moved_to is not None and items[moved_to : moved_to + len(was)] == was
        if not old:
            assert is_end if follow else at == 0, log
        elif step in ("end", "top", "jump"):
            assert {"end": is_end, "top": at == 0, "jump": True}[step], log
        elif step == "position":
            assert at == n or (is_end and (follow or at < n)), log
        elif step == "scroll":
            tops = {row[0]: row[1] for row in before}
            shifts = [tops[row[0]] - row[1] for row in seen if row[0] in tops]
            assert is_end or at == 0 or all(abs(shift - n) <= 1 for shift in shifts), log
        elif follow and was[-1] == old[-1] and before[-1][2] <= 2:
            assert is_end or before[-1][2] > 0.5, log  # so near the end, it may or may not follow
        elif was_at == 0 and step != "resize":
            stays = (
                is_together and moved_to == len(items) - len(old) and (follow or start.is_measured)
            )
            assert at == (moved_to if stays else 0) or is_end, log
        elif is_together and (abs(moved_to - was_at) < 2000 or moved_to - was_at == len(items) - len(old)):  # fmt: skip
            assert (shown[0], seen[0][1]) == (was[0], pytest.approx(before[0][1], abs=1)) or (is_end and step != "append"), log  # fmt: skip
        else:
            assert abs(at - was_at) <= 3 or is_end, log


STREAM = """async ([when, byHand]) => {
  const add = microtickHost.pyodide.globals.get("add"), gaps = [];
  for (let frame = 0; frame < 25; frame++) {
    const newest = await new Promise((go) => {
      let newest = when === "task" ? add() : undefined;
      requestAnimationFrame(() => { newest ??= add() });
      requestAnimationFrame(() => { if (byHand) box.scrollTop = box.scrollHeight; go(newest) });
    });
    const seen = await new Promise((go) => setTimeout(() => go(inView())));
    if (seen.at(-1)?.[0] !== newest || seen[0][1] > 1) gaps.push(frame);
  }
  add.destroy();
  return gaps;
}"""
ADD = """
    def add():
        last = items.value[-1]
        items.value = [*items.value[{cut}:], *range(last + 1, last + 41)]
        return last + 40"""


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize(("when", "cut"), [("task", 0), ("frame", 40)])
def test_each_frame_shows_the_end_while_rows_pour_in(tab, start, by_hand, when, cut):
    start(follow=not by_hand)
    tab.python(ADD.format(cut=cut))
    assert tab.page.evaluate(STREAM, [when, by_hand]) == []


def test_an_effect_that_scrolls_to_the_end_finds_the_new_rows(tab, start):
    start()
    tab.python("""
        from inside.harness import scope
        with scope():
            Effect(lambda: items.value and setattr(js.box, "scrollTop", js.box.scrollHeight))
        items.value = list(range(3040))""")
    assert tab.page.evaluate("painted()")[-1][0] == 3039


def test_the_wheel_lets_go_of_a_stream_and_end_takes_it_up_again(tab, start):
    start(follow=True)
    tab.python(ADD.format(cut=0) + "\n    stream = loop.set_interval(add, 16)")
    try:
        tab.page.hover("#box")
        tab.page.mouse.wheel(0, -120)
        tab.page.wait_for_function("box.scrollHeight - box.scrollTop > 5000")
        tab.page.wait_for_timeout(300)
        before = tab.page.evaluate("painted()")
        tab.page.wait_for_timeout(200)
        assert tab.page.evaluate("painted()") == before
        tab.page.press("#box", "End")
        tab.page.wait_for_timeout(500)
    finally:
        tab.python("stream.cancel()")
    assert tab.page.evaluate("painted()")[-1][0] == tab.python("items.value[-1]")


def test_a_smooth_scroll_reaches_the_end(tab, start):
    start(first=2940)
    tab.page.evaluate("box.scrollTo({ top: box.scrollHeight, behavior: 'smooth' })")
    tab.page.wait_for_function("inView().at(-1)[0] === 2999 && inView().at(-1)[2] < 1")


def test_a_position_waits_for_its_rows_and_loads_more_near_the_end(tab, start):
    assert start(follow=True, first=700)[0][:2] == [700, 0]
    tab.python("items.value = []; first.value = 50")
    tab.page.evaluate("painted()")
    tab.python("items.value = list(range(100))")
    assert tab.page.evaluate("painted()")[0][:2] == [50, 0]
    tab.python("first.value = 10**400")
    assert tab.page.evaluate("painted()")[-1][0] == 99
    tab.python("first.value = None")
    tab.python("first.value = -4")
    assert (tab.page.evaluate("painted()")[0][0], tab.python("first.value")) == (0, 0)
    tab.python("first.value = 'x'")
    assert "a row's index, not 'x'" in tab.take_errors()[0]


def test_following_outlasts_an_empty_list_and_a_restored_position(tab, start):
    for first in (0, start(follow=True)[0][0]):
        start(follow=True, first=first)
        for items in ("range(3050)", "[]", "range(300)", "range(400)"):
            tab.python(f"items.value = {items}; flush(); js.box.offsetHeight")
            seen = tab.page.evaluate("painted()")
            assert is_at_the_end(seen, eval(items)), (first, items)


def test_the_first_row_is_below_a_sticky_header(tab, start):
    start()
    tab.page.evaluate("box.style.scrollPaddingTop = '50px'")
    tab.python("first.value = 99")
    assert [99, 50] in [row[:2] for row in tab.page.evaluate("painted()")]
    assert tab.python("first.value") == 99
