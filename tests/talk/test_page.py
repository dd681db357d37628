"""The essay as a reader uses it."""

import json
import pkgutil

import pytest
from microtick.build import apps
from microtick_talk import recorded
from playwright.sync_api import expect
from stage import accessibility_faults, visit
from support import serve


def test_only_the_headline_is_loaded_at_the_start(talk):
    loaded = "{m.split('.')[2] for m in sys.modules if m.startswith('microtick_talk.chapters.')}"
    assert talk.python(f"import sys; sorted({loaded})") == ["headline", "setters"]
    assert (
        talk.python("[name for name in sys.modules if '.lab.' in name and 'recorder' not in name]")
        == []
    )
    assert talk.page.locator(".cm-editor").count() == 0


def test_a_preflight_survives_a_failing_experiment_and_p_then_starts_the_deck(talk):
    talk.python("""
        from microtick_talk.chapters.timers import experiment
        working, experiment.block = experiment.block, lambda ms: 1 / 0
    """)
    talk.page.keyboard.press("?")
    talk.page.click("text=Pre-flight check")
    expect(talk.page.locator("#outcome-preflight")).to_contain_text(
        "timers: ZeroDivisionError", timeout=120_000
    )
    problems = json.loads(talk.page.evaluate("sessionStorage['microtick.talk.result.preflight']"))[
        "value"
    ]["problems"]
    talk.python("experiment.block = working")
    assert "ZeroDivisionError" in problems.pop("timers")
    assert set(problems.values()) == {None}
    assert talk.page.evaluate("getSelection().rangeCount") == 0  # see drop_caret
    talk.page.keyboard.press("p")
    talk.page.wait_for_url("**#present/headline/title")


def test_every_figure_is_accessible_and_fits_a_laptop_and_a_phone(talk):
    page = talk.page
    for name in ("headline", "timers", "loops", "signal"):
        talk.run(name, quick=True)
    talk.python("from microtick_talk.essay import mounting; mounting.show_all()")
    page.evaluate(
        "document.querySelectorAll('.further > details, .claims details').forEach((fold) => { fold.open = true })"
    )
    assert page.locator(".error:not(:empty)").all_inner_texts() == []
    for scheme, width, height in [("light", 1280, 720), ("dark", 390, 844)]:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": height})
        assert accessibility_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    too_small = """[...document.querySelectorAll(":is(main, header) :is(button, select, summary, input:not([type=radio]), .switch label)")]
      .filter((e) => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44).map((e) => e.outerHTML.slice(0, 80))"""
    assert page.evaluate(too_small) == []
    cut_off = """[...document.querySelectorAll("main td")].filter((cell) => cell.checkVisibility()
      && (cell.getBoundingClientRect().right > innerWidth || !getComputedStyle(cell, "::before").content.includes(cell.dataset.label))).length"""
    assert page.evaluate(cut_off) == 0


def test_clicking_everything_at_once_and_cancelling_leaves_the_page_usable(talk):
    visit(talk.page, "claims/table")
    talk.page.click("#run-claims")
    talk.page.evaluate("document.querySelectorAll('[id^=run-]').forEach((b) => b.click())")
    assert talk.page.locator(".status progress").count() == 1
    talk.page.click("#status-claims button")
    talk.page.wait_for_selector("#status-claims :text('Cancelled')")
    assert talk.page.locator(".scratch").count() == 0
    assert talk.run("headline", updates=10)["batched"]["writes"] == 3


def test_a_run_in_a_hidden_tab_ends_and_is_flagged(talk):
    visit(talk.page, "timers/lateness")
    talk.page.evaluate(
        "Object.defineProperty(document, 'hidden', { value: true, configurable: true }) && 0"
    )
    result = talk.run("timers", quick=True)
    talk.page.evaluate("delete document.hidden")
    assert result["hidden"]
    assert "was hidden" in talk.page.text_content("#figure-timers-lateness .provenance")


def test_edited_code_survives_a_reload_and_is_not_run_by_it(open_talk):
    with open_talk() as tab:
        page = tab.page
        page.emulate_media(reduced_motion="reduce")
        visit(page, "loops/three").locator(".pulse[data-count]").wait_for()
        visit(page, "signal/build")
        page.click("#signal .cm-content")
        page.keyboard.press("ControlOrMeta+End")
        page.keyboard.insert_text("\nprint('mine')")
        page.reload()
        tab.wait_until()
        expect(page.locator("#signal .cm-content")).to_be_in_viewport()
        assert "print('mine')" in page.inner_text("#signal .cm-content")
        assert "mine" not in page.inner_text("#signal-output")
        page.click("#run-signal")
        page.wait_for_selector("#signal-output :text('mine')")
        page.click("#restore-step")
        assert "mine" not in page.inner_text("#signal .cm-content")
        page.check("input[name=step][value='2']")
        page.wait_for_selector("#signal .cm-line.changed")
        page.press("#prompt", "Enter")
        page.wait_for_selector(".workbench .paragraphs :text('abc')")
        assert tab.take_errors() == []


def test_a_fragment_opens_its_chapter_and_scrolling_keeps_the_place(open_talk):
    with open_talk("#timers") as tab:
        top = "document.querySelector('#timers h2').getBoundingClientRect().top"
        tab.page.wait_for_timeout(300)
        assert (tab.page.url.split("#")[1], 48 <= tab.page.evaluate(top) < 120) == ("timers", True)
        tab.page.evaluate("document.getElementById('schedulers').scrollIntoView()")
        tab.page.wait_for_url("**/#schedulers")
        tab.page.wait_for_selector("#run-schedulers")


@pytest.mark.parametrize(("width", "height"), [(1280, 640), (390, 664)])
def test_the_first_screen_has_the_button_the_counters_the_ball_and_the_result(talk, width, height):
    page = talk.page
    page.set_viewport_size({"width": width, "height": height})
    first = "#headline > h2 + p, [id^=paragraph-], .race :is(.ball, .verdict, .bars li, #run-both, .provenance)"
    for element in page.locator(first).all():
        expect(element).to_be_in_viewport(ratio=1)
    assert page.inner_text(".race .provenance") == recorded.label("headline")
    assert page.get_attribute("#result-batched", "data-ms") is None
    page.evaluate("updates.value = '3000'; updates.dispatchEvent(new Event('input'))")
    page.click("#run-both")
    expect(page.locator("#result-batched[data-writes='3']")).to_be_in_viewport(
        ratio=1, timeout=30_000
    )
    assert page.inner_text(".race .provenance") == "Measured in your browser."
    assert page.locator("header button:visible").all_inner_texts() == ["Chapters", "Present"]
    page.click("#open-menu")
    page.click("#menu a[href='#timers']")
    expect(page.locator("#timers h2")).to_be_in_viewport()
    page.keyboard.type("qwerty")  # the speaker's keys do nothing here
    assert page.get_attribute("#result-batched", "data-writes") == "3"


def test_the_test_at_the_end_passes_on_the_app_at_the_end(talk, browser, app):
    visit(talk.page, "start/app")
    main, test = (
        pkgutil.get_data("microtick_talk", f"chapters/start/{name}.py.txt").decode()
        for name in ("app", "test")
    )
    assert test.rstrip() == talk.page.text_content("#figure-start-test .code")
    talk.page.click("#start button:text('Add a million')")
    assert talk.page.inner_text("#app p") == "1,000,000"
    (app / "main.py").write_text(main.replace("1_000_000", "1000"))  # which is sooner counted
    names = {}
    exec(test, names)
    with serve(apps.build(app).all_files()) as server, browser.new_page() as page:
        names["test_a_click_does_little_work"](page, server.url)


def test_what_a_run_left_goes_when_the_step_or_the_code_changes(talk):
    page = talk.page
    visit(page, "signal/build")
    page.click("#signal .cm-content")
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text("\n1 / 0")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(page.locator("#signal .cm-line.failed")).to_have_text("1 / 0")
    page.keyboard.press("Backspace")
    expect(page.locator("#signal .cm-line.failed, #signal-output .error")).to_have_count(0)
    page.check("input[name=step][value='2']")
    page.fill("#prompt", "signal.value = 7")
    page.press("#prompt", "Enter")
    expect(page.locator(".workbench .paragraphs p")).to_have_text(["7", "0", "0"])
    page.check("input[name=step][value='3']")
    expect(page.locator(".workbench .paragraphs p")).to_have_text(["", "", ""])
    expect(page.locator("#prompt")).to_have_value('signal.value = "abc"')


def test_each_loop_keeps_its_latest_run_and_says_if_it_froze(talk):
    talk.run("loops", kind="busy", ms=100)
    talk.run("loops", kind=["promise", "timer"], ms=300)
    rows = talk.page.locator("#outcome-loops .strips li > span").all_inner_texts()
    assert [row.partition(",")[0] for row in rows] == [
        "The while loop froze the page",
        "The chain of timers left the page alive",
        "The chain of promises froze the page",
    ]
