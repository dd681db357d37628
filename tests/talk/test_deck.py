"""The talk as a speaker gives it: from the exported file, with a clicker."""

import json
import re

import pytest
from microtick_talk.contents import CHAPTERS
from playwright.sync_api import expect
from stage import FAULTS, accessibility_faults, go, place, press, settle
from support import ROOT, Tab, hold_back_python

SCREENS = [(1024, 768), (1920, 1080)]  # beside 1280 x 720
DEMOS = [
    *(name for name in CHAPTERS if name not in ("choosing", "start")),
    *("windows", "signal-costs", "callbacks-await"),
]
MOST_PRESSES = {10: 50, 25: 120}
ENTRIES = """
    from microtick_talk.deck.decks import deck
    [[f"{{e.chapter}}/{{e.slide.name}}", e.start_s, e.slide.seconds, e.slide.notes] for e in deck({})]"""
STAGE_LIMIT = "from microtick_talk.measuring import experiments; experiments.STAGE_LIMIT_S = {}"
# test_experiments.py runs them at their full size.
QUICK_DEMOS = """
    full_run = experiments.Runner._run
    experiments.Runner._run = lambda runner, options: full_run(runner, options | {"quick": True})"""


@pytest.fixture
def deck(open_talk):
    with open_talk("#present") as tab:
        yield tab
        assert tab.take_errors() == []


@pytest.fixture
def from_the_stick(browser, talk_file):
    with Tab(browser, f"{talk_file.as_uri()}#present", offline=True) as tab:
        yield tab
        assert tab.take_errors() == []


def result_of(page, name):
    stored = page.evaluate(
        "(name) => sessionStorage.getItem(`microtick.talk.result.${name}`)", name
    )
    return stored and json.loads(stored)["value"]


def test_page_down_alone_gives_the_whole_talk_and_the_shorter_decks_fit(from_the_stick):
    deck, page = from_the_stick, from_the_stick.page
    deck.python(STAGE_LIMIT.format(600))  # a busy machine would hit the real one
    deck.python(QUICK_DEMOS)
    root = page.locator("html")
    count, steps = int(root.get_attribute("data-steps")), []
    for _ in range(250):
        assert page.evaluate(FAULTS) == [], place(page)
        steps.append(int(root.get_attribute("data-step")))
        if steps[-1] == count:
            break
        press(page)
    assert list(dict.fromkeys(steps)) == list(range(1, count + 1))
    assert [name for name in DEMOS if not result_of(page, name)] == []
    assert "Thank you" in page.inner_text(".step.current")

    for minutes in MOST_PRESSES:
        entries = deck.python(ENTRIES.format(minutes))
        assert 0.8 * 60 * minutes <= sum(seconds for _, _, seconds, _ in entries) <= 60 * minutes
        assert entries[-1][0] == "choosing/thanks"

    entries = deck.python(ENTRIES.format(None))
    assert all(notes for *_, notes in entries)
    assert {name.split("/")[0] for name, *_ in entries} == set(CHAPTERS)
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for name, *_ in entries:
            go(page, name)
            if page.locator(".step.current .editor").count():
                page.wait_for_timeout(500)  # it lays itself out again a little later
            assert page.evaluate(FAULTS) == [], (name, width)
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == count + 3


@pytest.mark.parametrize("minutes", MOST_PRESSES)
def test_a_deck_takes_no_more_quick_presses_than_the_guide_says(open_talk, minutes):
    with open_talk(f"?minutes={minutes}#present") as tab:
        tab.python(STAGE_LIMIT.format(600))
        tab.python(QUICK_DEMOS)
        presses = 0
        while place(tab.page) != "choosing/thanks":
            if place(tab.page) == "choosing/table":
                table = tab.page.inner_text(".step.current table")
            tab.page.keyboard.press("PageDown")
            tab.page.wait_for_function("!document.documentElement.dataset.busy")
            presses += 1
            assert presses <= MOST_PRESSES[minutes]
    unexplained = [name for name in ("request_frame", "sliced", "worker") if name in table]
    assert len(unexplained) == (0 if minutes == 10 else 3)


def test_the_guide_has_each_deck_s_running_order(deck):
    rows = re.findall(
        r"^\| .+ \(`(\w+)`\) \|(.*)\|(.*)\|(.*)\|$",
        (ROOT / "docs" / "speaking.md").read_text("utf-8"),
        re.M,
    )
    for column, minutes in enumerate((10, 25, None), 1):
        starts = {}
        for name, start, *_ in deck.python(ENTRIES.format(minutes)):
            starts.setdefault(name.split("/")[0], f"{start // 60}:{start % 60:02}")
        assert {row[0]: row[column].strip() for row in rows if row[column].strip()} == starts


def test_the_address_chooses_a_deck_and_a_handout_has_every_answer(open_talk):
    with open_talk("?minutes=10#present") as tab:
        page = tab.page
        assert page.get_attribute("html", "data-steps") == "13"
        assert "Michael Di Prisco" in page.inner_text(".step.current")
        press(page, "b")
        page.emulate_media(media="print")
        expect(page.locator("#black")).to_be_hidden()
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert page.locator("#stage .step:visible").count() == 13
        stories = page.locator("#stage .story:visible").all_inner_texts()
        assert [
            bool(re.search("^(It prints|The screen shows|The number of)", story))
            for story in stories
        ] == [True] * 7
        expect(page.locator("#stage #result-blocking")).to_be_visible()
        expect(page.locator("#stage .race .provenance")).to_contain_text("Recorded on")
        page.evaluate("dispatchEvent(new Event('afterprint'))")
        page.emulate_media(media="screen")
        assert page.locator("#stage .step").count() == 1
        assert page.locator("main [data-figure]").count() == page.locator("main .figure").count()

        press(page, "b")
        page.click("text=25 minutes")
        page.reload()
        tab.wait_until()
        assert page.get_attribute("html", "data-steps") == "34"
        page.goto(page.url.replace("=25", "=15"))
        expect(page.locator("#message")).to_contain_text("take 10 and 25 minutes, not “15”")
        go(page, "signal/turns")
        press(page, "p")
        expect(page.locator("#picture-turns-timeline")).to_be_in_viewport()
        assert tab.take_errors() == []


def test_the_clicker_works_whatever_has_the_focus_and_no_letter_acts_in_a_field(deck):
    page = deck.page
    for step, field in [("signal/setters", "[type=radio]"), ("signal/build", ".cm-content")]:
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
    frozen_at = page.evaluate("Date.now() / 1000") - 1
    for key in ("PageDown", "PageUp", "r", "p", "n", "b"):  # made back then, and delivered only now
        keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "timestamp": frozen_at})
    assert (place(page), page.get_attribute("html", "data-busy")) == ("loops/measure", None)
    assert page.locator(".current .strips li, #black, #notes aside").count() == 1


def test_a_reload_a_reset_and_going_back_lose_nothing(deck):
    page = deck.page
    go(page, "timers/zero")
    for _ in range(3):
        press(page)
    expect(page.locator(".step.current .story")).to_contain_text("takes one task: alarm")
    story = page.inner_text(".step.current .story")
    go(page, "timers/lateness")
    press(page)
    chart = page.inner_text("#outcome-timers")
    page.reload()
    deck.wait_until()
    assert (place(page), page.inner_text("#outcome-timers")) == ("timers/lateness", chart)
    page.wait_for_timeout(500)
    press(page, "r")
    assert page.locator("#outcome-timers .bars .value:visible").count() == 0
    press(page, "u")
    press(page, "PageUp")
    assert page.inner_text(".step.current .story") == story
    go(page, "timers/lateness")
    assert page.inner_text("#outcome-timers") == chart


def test_the_black_screen_the_overview_the_help_and_the_notes(deck):
    page = deck.page
    page.wait_for_timeout(500)
    press(page, ".")
    expect(page.locator("#black")).to_be_visible()
    press(page)
    assert (page.locator("#black").count(), place(page)) == (0, "headline/title")
    press(page, "b")
    for key, text in (("?", "A black screen"), ("o", "How batching works")):
        press(page, key)
        expect(page.locator("dialog")).to_contain_text(text)
        assert page.locator("#black").count() == 0
        assert (
            page.evaluate(
                "(d => d.scrollHeight - d.clientHeight)(document.querySelector('dialog'))"
            )
            == 0
        )
        assert accessibility_faults(page) == []
    for key in ("ArrowDown", "Enter", "n"):
        press(page, key)
    assert place(page) == "headline/race"
    assert "watch the ball" in page.inner_text("#notes")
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
    expect(speaker.locator("#next")).to_contain_text("Runs the blocking")
    expect(speaker.locator("#notes")).to_contain_text("watch the ball")
    expect(speaker.locator("#pace")).to_contain_text("ahead")
    speaker.reload()
    expect(speaker.locator("#next")).to_contain_text("Runs the blocking")
    with speaker.expect_navigation():  # to a blob of the new page's
        page.reload()
        deck.wait_until()
    speaker.reload()
    expect(speaker.locator("#next")).to_contain_text("Runs the blocking")
    speaker.click("#back")
    expect(speaker.locator("#place")).to_contain_text("slide 1 of")

    speaker.keyboard.press("b")
    for key in ("o", "ArrowDown", "ArrowDown", "Enter"):
        speaker.keyboard.press(key)
        assert page.locator("dialog").count() == 0
    expect(speaker.locator("#place")).to_contain_text("slide 3 of")
    expect(speaker.locator("#next")).to_have_text("Ends the black screen")
    speaker.keyboard.press("Escape")
    speaker.keyboard.press("Escape")
    expect(speaker.locator("#title")).to_have_text("The audience sees the essay")
    speaker.keyboard.press("PageDown")
    expect(speaker.locator("#place")).to_contain_text("slide 3 of")


def test_home_and_end_jump_and_page_up_rewinds_an_earlier_slide_in_one_press(deck):
    page = deck.page
    go(page, "loops/timer")
    while place(page) != "loops/measure":
        press(page)
    visited = []
    for _ in range(5):
        press(page, "PageUp")
        visited.append(place(page).partition("/")[2])
    assert visited == ["promise", "promise", "timer", "timer", "keep"]
    press(page, "End")
    assert place(page) == "choosing/thanks"
    press(page, "Home")
    assert place(page) == "headline/title"


def test_the_audience_sees_no_essay_while_the_deck_loads(talk_profile, talk_url):
    with talk_profile.new_page() as page:
        release = hold_back_python(page, f"{talk_url}#present/timers/zero")
        expect(page.locator("main")).to_be_hidden()
        release()
        expect(page.locator("#step-timers-zero")).to_be_visible()


def test_a_phone_can_read_every_slide_and_leave(deck):
    page = deck.page
    for width, height in [(390, 844), (844, 390)]:
        page.set_viewport_size({"width": width, "height": height})
        for name, *_ in deck.python(ENTRIES.format(10)):
            go(page, name)
            assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "16px"
            assert page.evaluate("document.documentElement.scrollWidth") <= width, name
        assert page.locator("#leave-deck").bounding_box()["height"] >= 44
    page.click("#leave-deck")
    expect(page.locator("main")).to_be_visible()


def test_the_preflight_needs_no_network_leaves_no_trace_and_backs_up_a_demo(from_the_stick):
    deck, page = from_the_stick, from_the_stick.page
    go(page, "signal/build")
    page.wait_for_selector(".workbench .cm-content")
    before = page.inner_text(".workbench"), page.text_content("#paragraph-1")
    page.click("#bar >> text=Keys")
    page.click("text=Pre-flight check")
    for key in ("PageDown", "b", "PageUp"):  # none of which hides it
        page.keyboard.press(key)
    report = page.locator("#outcome-preflight")
    expect(report).to_contain_text("15 of 15 experiments work", timeout=120_000)
    expect(report).to_contain_text("The screen is 1280 × 720")
    press(page)
    assert (page.inner_text(".workbench"), page.text_content("#paragraph-1")) == before
    assert [name for name in DEMOS if result_of(page, name)] == []
    assert {url.split(":")[0] for url in deck.requests} <= {"file", "blob", "data"}

    deck.python("""
        from microtick_talk.chapters.timers import experiment
        experiment.block = lambda ms: 1 / 0""")
    go(page, "timers/lateness")
    press(page)
    assert page.evaluate(FAULTS) == ["error: ZeroDivisionError: division by zero"]
    expect(page.locator(".step .provenance:visible")).to_contain_text("Not live")
    expect(page.locator("#outcome-timers .bars li")).to_have_count(4)
    press(page)
    assert place(page) == "timers/expiry"

    deck.python(STAGE_LIMIT.format(0.6))
    go(page, "schedulers/measure")
    press(page)
    assert page.evaluate(FAULTS) == ["error: The demo was stopped after 0.6 seconds."]


def test_page_down_runs_each_puzzle_that_is_chosen(deck):
    page = deck.page
    go(page, "lab/puzzle")
    for name in ("now-soon-later", "two-chains"):
        page.select_option("#lab-puzzle", name)
        press(page)
        assert (place(page), page.is_visible("#lab-stack")) == ("lab/puzzle", True)
