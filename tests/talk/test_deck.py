"""The talk as a speaker gives it: from the exported file, with a clicker."""

import json
import re

import pytest
from microtick.build.export import export
from microtick_talk.contents import TITLES
from playwright.sync_api import expect
from stage import FAULTS, go, place, press, settle
from support import ROOT, Tab, talk_site

SCREENS = [(1024, 768), (1920, 1080)]  # beside 1280 x 720
DEMOS = [
    *(name for name in TITLES if name != "choosing"),
    "windows",
    "signal-costs",
    "callbacks-await",
]


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    path = tmp_path_factory.mktemp("stick") / "talk.html"
    export(talk_site(), path)
    return path.as_uri()


@pytest.fixture
def deck(browser, url):
    with Tab(browser, f"{url}#present", offline=True) as tab:
        yield tab
        assert tab.take_errors() == []


def result_of(page, name):
    stored = page.evaluate(
        "(name) => sessionStorage.getItem(`microtick.talk.result.${name}`)", name
    )
    return stored and json.loads(stored)["value"]


def test_page_down_alone_gives_the_whole_talk(deck):
    page, root = deck.page, deck.page.locator("html")
    count, steps = int(root.get_attribute("data-steps")), []
    for _ in range(400):
        assert page.evaluate(FAULTS) == [], place(page)
        steps.append(int(root.get_attribute("data-step")))
        if steps[-1] == count:
            break
        assert press(page) < 25, place(page)  # the demos' 15 s, on a busy machine
    assert list(dict.fromkeys(steps)) == list(range(1, count + 1))
    assert [name for name in DEMOS if not result_of(page, name)] == []
    assert "Michael Di Prisco" in page.inner_text(".step.current")

    slides = deck.python("""
        from microtick_talk.deck.place import slides
        [[s.chapter, s.step.name, s.step.seconds, s.step.notes] for s in slides()]""")
    assert sum(seconds for _, _, seconds, _ in slides) <= 25 * 60
    assert all(notes for *_, notes in slides)
    assert {chapter for chapter, *_ in slides} == set(TITLES)
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for chapter, name, *_ in slides:
            go(page, f"{chapter}/{name}")
            if page.locator(".step.current .editor").count():
                page.wait_for_timeout(500)  # it lays itself out again a little later
            assert page.evaluate(FAULTS) == [], (chapter, name, width)
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == count


def test_the_clicker_works_whatever_has_the_focus_and_no_letter_acts_in_a_field(deck):
    page = deck.page
    for step, field in [("headline/setters", "[type=radio]"), ("signal/build", ".cm-content")]:
        go(page, step)
        page.focus(f".step.current {field}")
        press(page, "PageUp")
        assert place(page) != step
    go(page, "headline/race")
    page.click("#typing")
    page.keyboard.type("prn b.")
    assert (page.input_value("#typing"), place(page)) == ("prn b.", "headline/race")
    go(page, "timers/lateness")
    page.click("#run-timers")
    settle(page)
    press(page, "Space")
    assert place(page) == "timers/expiry"


def test_what_is_pressed_during_a_freeze_skips_nothing_and_wipes_nothing(deck):
    page = deck.page
    go(page, "loops/measure")
    keys = deck.context.new_cdp_session(page)
    page.keyboard.press("PageDown")
    settle(page)
    expect(page.locator("#loops-typing")).not_to_be_focused()
    frozen_at = page.evaluate("Date.now() / 1000") - 1.5
    for key in ("PageDown", "PageUp", "r", "p", "n", "b"):  # made back then, and delivered only now
        keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "timestamp": frozen_at})
    assert (place(page), page.get_attribute("html", "data-busy")) == ("loops/measure", None)
    assert page.locator(".current .timelines li, #black, #notes aside").count() == 1


def test_a_reload_a_reset_and_going_back_lose_nothing(deck):
    page = deck.page
    go(page, "timers/zero")
    for _ in range(3):
        press(page)
    story = page.inner_text(".step.current .story")
    go(page, "timers/lateness")
    press(page)
    chart = page.inner_text("#outcome-timers")
    page.reload()
    deck.wait_until()
    assert (place(page), page.inner_text("#outcome-timers")) == ("timers/lateness", chart)
    page.wait_for_timeout(500)
    press(page, "r")
    assert page.locator("#outcome-timers .bars").count() == 0
    press(page, "u")
    press(page, "PageUp")
    assert page.inner_text(".step.current .story") == story
    go(page, "timers/lateness")
    assert page.inner_text("#outcome-timers") == chart


def test_the_black_screen_the_overview_the_help_and_the_notes(deck):
    page = deck.page
    page.evaluate((ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8"))
    page.wait_for_timeout(500)
    press(page, ".")
    expect(page.locator("#black")).to_be_visible()
    press(page)
    assert (page.locator("#black").count(), place(page)) == (0, "headline/title")
    for key, text in (("?", "A black screen"), ("o", "Who goes first?")):
        press(page, key)
        expect(page.locator("dialog")).to_contain_text(text)
        assert (
            page.evaluate(
                "(d => d.scrollHeight - d.clientHeight)(document.querySelector('dialog'))"
            )
            == 0
        )
        found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []
    for key in ("ArrowDown", "Enter", "n"):
        press(page, key)
    assert place(page) == "headline/setters"
    assert "show of hands" in page.inner_text("#notes")
    step, notes = (page.locator(part).bounding_box() for part in (".step.current", "#notes aside"))
    assert step["y"] + step["height"] <= notes["y"]


def test_the_speaker_s_window_follows_drives_and_outlives_a_reload(deck):
    page = deck.page
    page.wait_for_timeout(500)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    expect(speaker.locator("#next")).to_contain_text("Goes on to")
    speaker.keyboard.press("PageDown")
    expect(page.locator("html")).to_have_attribute("data-step", "2")
    press(page)
    expect(speaker.locator("#next")).to_contain_text("Runs blocking")
    expect(speaker.locator("#notes")).to_contain_text("watch the ball")
    expect(speaker.locator("#pace")).to_contain_text("ahead")
    speaker.reload()
    expect(speaker.locator("#next")).to_contain_text("Runs blocking")
    page.reload()
    deck.wait_until()
    speaker.click("#back")
    expect(speaker.locator("#place")).to_contain_text("step 2 of")


def test_the_preflight_leaves_no_trace_and_stands_in_for_a_demo_that_fails(deck):
    page = deck.page
    go(page, "signal/build")
    before = page.inner_text("#signal .workbench"), page.text_content("#paragraph-1")
    page.click("#bar >> text=Keys")
    page.click("text=Pre-flight check")
    report = page.locator("#outcome-preflight-dialog")
    expect(report).to_contain_text("15 of 15 experiments work", timeout=120_000)
    expect(report).to_contain_text("The screen is 1280 × 720")
    press(page)
    assert (page.inner_text("#signal .workbench"), page.text_content("#paragraph-1")) == before
    assert [name for name in DEMOS if result_of(page, name)] == []

    deck.python("""
        from microtick_talk.chapters.timers import experiment
        experiment.block = lambda ms: 1 / 0""")
    go(page, "timers/lateness")
    press(page)
    assert page.evaluate(FAULTS) == ["error: ZeroDivisionError: division by zero"]
    expect(page.locator("#outcome-timers")).to_contain_text("Not live")
    expect(page.locator("#outcome-timers .bars li")).to_have_count(4)
    press(page)
    assert place(page) == "timers/expiry"


def test_page_down_runs_each_puzzle_that_is_chosen(deck):
    page = deck.page
    go(page, "lab/puzzle")
    for name in ("now-soon-later", "two-chains"):
        page.select_option("#lab-puzzle", name)
        press(page)
        assert (place(page), page.is_visible("#lab-stack")) == ("lab/puzzle", True)
