"""A speaker makes the talk their own, and gives it with the four buttons of a clicker."""

import os
import shutil
import subprocess

import pytest
from microtick.testing.browser.chromium import launch_options
from other_browsers import display
from playwright.sync_api import expect
from stage import FAULTS, go, place, press
from support import Tab

EDITOR = ".step.current .cm-content"


@pytest.fixture
def deck(open_talk):
    with open_talk("#present") as tab:
        yield tab
        assert tab.take_errors() == []


@pytest.mark.skipif(
    not (shutil.which("xdotool") and shutil.which("Xvfb")), reason="needs xdotool and Xvfb"
)
def test_with_the_browsers_own_keys_f5_reloads_for_a_reader_and_starts_for_a_speaker(
    browser, talk_url
):
    kind = browser.browser_type
    with display() as name:
        env = os.environ | {"DISPLAY": name}

        def keys(*names):
            subprocess.run(
                ["xdotool", "mousemove", "700", "500", "key", "--delay", "300", *names],
                env=env,
                check=True,
            )

        with (
            kind.launch(**launch_options(kind), headless=False, env=env) as headed,
            Tab(headed, talk_url, no_viewport=True, viewport=None) as tab,
        ):
            page, root = tab.page, tab.page.locator("html")
            with page.expect_navigation():
                keys("F5")
            page.goto(f"{talk_url}?speaker=Ada")
            tab.wait_until()
            page.evaluate("window.isTheSamePage = true")
            keys("shift+F5")
            expect(page.locator(".byline")).to_have_text("Ada")
            keys("Prior", "Prior", "Prior", "Prior", "period")
            expect(root).to_have_attribute("data-steps", "13")
            keys("Next", "Next", "Next", "period")
            expect(page.locator("#outcome-preflight")).to_contain_text(
                "experiments work", timeout=120_000
            )
            keys("Next", "Next", "b")
            expect(page.locator("#black")).to_be_visible()
            keys("b")
            expect(page.locator("#black")).to_be_hidden()
            for _ in range(2):  # in full screen, the browser may keep the first for itself
                keys("Escape")
            expect(page.locator("main")).to_be_visible()
            keys("Next", "Next", "F5")
            expect(root).to_have_attribute("data-step", "2")
            assert page.evaluate("window.isTheSamePage")


def test_the_set_up_travels_in_the_address(deck):
    page = deck.page
    page.click("#set-up")
    page.click("dialog >> text=10 minutes")
    whole = page.inner_text("#deck-length")
    page.fill("#speaker", "<b>Åda</b> & Bo")
    page.locator("#event").press_sequentially("b.conf")
    page.uncheck("[value='timers/zero']")
    assert (whole[:9], page.inner_text("#deck-length")[:9]) == ("13 slides", "12 slides")
    assert page.is_disabled("[value='headline/title']")
    page.reload()
    deck.wait_until()
    assert page.url.endswith("&event=b.conf&skip=timers/zero#present/headline/title")
    assert (page.inner_text(".byline"), page.evaluate(FAULTS)) == ("<b>Åda</b> & Bo · b.conf", [])
    assert page.get_attribute("html", "data-steps") == "12"

    page.goto(page.url.replace("timers/zero", "Headline,+keep,nothing"))
    expect(page.locator("#message")).to_contain_text("no slide or chapter “nothing”")
    assert page.get_attribute("html", "data-steps") == "10"
    press(page, "End")
    assert "Michael Di Prisco" in page.inner_text(".step.current")


def test_blank_works_in_an_editor_and_what_is_typed_stays_text(deck):
    page = deck.page
    go(page, "signal/build")
    page.click(EDITOR)
    before = page.inner_text(EDITOR)
    page.keyboard.press(".")
    expect(page.locator("#black")).to_be_visible()
    page.keyboard.press(".")
    assert (page.locator("#black").count(), page.inner_text(EDITOR)) == (0, before)
    page.keyboard.press("b")
    expect(page.locator("#black")).to_be_visible()
    page.keyboard.type("ob")
    expect(page.locator(EDITOR)).to_contain_text("bob")
    assert page.locator("#black").count() == 0


def test_the_signals_steps_run_mended_code_and_go_back_one_by_one(deck):
    page = deck.page

    def step():
        return page.input_value("[name=step]:checked")

    go(page, "signal/build")
    page.click(EDITOR)
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text("\nprnt('mended')")
    press(page)
    expect(page.locator("#signal-output")).to_contain_text("prnt")
    page.click(EDITOR)
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.press("Shift+Home")
    page.keyboard.insert_text("print('mended')")
    press(page)
    assert (step(), page.inner_text("#signal-output pre").splitlines()[0]) == ("1", "mended")

    for key in ("PageDown", "PageDown", "PageDown", "PageUp"):
        press(page, key)
    assert (step(), page.inner_text(".step.current .paragraphs p >> nth=0")) == ("2", "abc")

    page.check("[name=step][value='4']")
    page.reload()
    deck.wait_until()
    press(page, "PageUp")
    assert step() == "3"
    go(page, "signal/costs")
    for _ in range(2):
        press(page, "PageUp")
    assert (place(page), step()) == ("signal/build", "2")


def test_help_and_then_space_changes_nothing(deck):
    go(deck.page, "timers/zero")
    for key in ("?", "Space"):
        press(deck.page, key)
    assert (deck.page.locator("dialog").count(), deck.page.url.split("/", 3)[3]) == (
        0,
        "#present/timers/zero",
    )


def test_a_failed_demo_labels_the_recorded_numbers(deck):
    deck.python(
        "from microtick_talk.chapters.timers import experiment; experiment.block = lambda ms: 1 / 0"
    )
    go(deck.page, "timers/lateness")
    press(deck.page)
    expect(deck.page.locator(".step .provenance:visible")).to_contain_text("Not live. Recorded on")
    assert deck.page.evaluate(FAULTS) == ["error: ZeroDivisionError: division by zero"]
