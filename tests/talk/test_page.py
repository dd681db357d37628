import json

import pytest
from microtick_talk.contents import TITLES
from microtick_talk.verdicts import CAVEAT, EXPLAINED, FAILS, HOLDS, NOISY
from playwright.sync_api import expect
from support import ROOT, Tab

# A time belongs to its machine, and a busy one may be unable to tell. None may be refuted.
A_TIME = {HOLDS, CAVEAT, NOISY}
EXPECTED = {
    "One paragraph": A_TIME,
    "100,000 updates each": A_TIME,
    "1,000,000 updates each": A_TIME,
    "The same, batched": A_TIME,
    "50 times faster": {HOLDS, CAVEAT},
    "The engine runs the language": {HOLDS},
    "One thread": {HOLDS},
    "Calls live on a stack": {EXPLAINED},
    "Tasks form a set": {CAVEAT},
    "A blocked tab": {CAVEAT, NOISY},
    "A timeout is a minimum": {HOLDS},
    "check a timestamp": {HOLDS},
    "An endless loop": {HOLDS},
    "through a resolved promise": {HOLDS},
    "the last step before rendering": {CAVEAT},
    "Four steps": {HOLDS},
    "It is the microtask": {CAVEAT},
    "not always best": {HOLDS},
    "process.nextTick": {HOLDS},
    "(the title)": {HOLDS},
    "(the text)": {HOLDS},
    "faster than promises": {HOLDS},
    "In sequence": {HOLDS},
    "the cost of promises and await themselves": {FAILS},
    "Await adds blocking": {FAILS},
    "Go makes the 10,000 reads": {HOLDS},
    "than sequential callbacks": {HOLDS},
    "than sequential await": {HOLDS},
    "withdrawn by its author": {FAILS},
    "thread pool": {HOLDS},
    "promises, sequential": {EXPLAINED},
    "Each read is checked": {EXPLAINED},
}


def visit(page, chapter):
    page.evaluate("(name) => { location.hash = name; }", chapter)
    page.wait_for_selector(f"#{chapter}.current .step:visible")


def test_only_the_headline_is_loaded_at_the_start(talk):
    loaded = "{m.split('.')[2] for m in sys.modules if m.startswith('microtick_talk.chapters.')}"
    assert talk.python(f"import sys; sorted({loaded})") == ["headline", "lab", "setters"]
    # Of the lab, the snapshot holds only what its worker runs.
    assert talk.python("[name for name in sys.modules if '.lab.' in name]") == [
        "microtick_talk.lab.worker"
    ]
    assert not any("editor" in url for url in talk.requests)


def test_run_all_judges_every_claim_and_exports_its_samples(talk):
    visit(talk.page, "claims")
    talk.page.click("#run-claims")
    talk.page.wait_for_selector("#run-claims[aria-disabled=false]", timeout=240_000)
    with talk.page.expect_download() as download:
        talk.page.click("#export-claims")
    record = json.loads(download.value.path().read_text("utf-8"))
    verdicts = {claim["claim"]: claim["verdict"] for claim in record["claims"]}
    for claim, (words, allowed) in zip(record["claims"], EXPECTED.items(), strict=True):
        assert words in claim["claim"]
        assert claim["verdict"] in allowed, claim
    assert talk.page.locator("#claims tbody .badge").all_inner_texts() == list(verdicts.values())
    for row, claim in zip(
        talk.page.locator("#claims tbody tr").all(), record["claims"], strict=True
    ):
        assert f"Rule: {claim['rule']}" in row.inner_text()
        assert (claim["rule"] == "No page can test this.") == (claim["verdict"] == EXPLAINED)
        assert ("on the recorded Node run" in row.inner_text()) == ("Recorded" in claim["measured"])
    assert {claim["source"] for claim in record["claims"]} == {"talk", "article"}
    assert (record["format"], record["environment"]["isolated"]) == (1, True)
    assert len(record["experiments"]["talk-runs"]["times"]["one"]["samples_ms"]) >= 3


def test_one_failing_experiment_leaves_the_others_running(talk):
    visit(talk.page, "claims")
    talk.python("""
        from microtick_talk.chapters.timers import experiment
        working, experiment.block = experiment.block, lambda ms: 1 / 0
    """)
    problems = talk.run("preflight")["problems"]
    talk.python("experiment.block = working")
    assert "ZeroDivisionError" in problems.pop("timers")
    assert set(problems.values()) == {None}
    assert "timers: ZeroDivisionError" in talk.page.inner_text("#outcome-preflight")


@pytest.mark.parametrize(("scheme", "width", "height"), [("light", 1280, 720), ("dark", 390, 844)])
def test_every_chapter_with_its_results_is_accessible_and_fits(talk, scheme, width, height):
    page = talk.page
    page.add_script_tag(path=ROOT / "node_modules" / "axe-core" / "axe.min.js")
    for chapter in TITLES:
        visit(page, chapter)
        if chapter != "choosing":  # which has no experiment
            talk.run(chapter, quick=True)
    talk.run("scaling", quick=True)
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": height})
    violations = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert [(v["id"], [node["target"] for node in v["nodes"]]) for v in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_clicking_everything_at_once_and_cancelling_leaves_the_page_usable(talk):
    visit(talk.page, "claims")
    talk.page.click("#run-claims")
    talk.page.evaluate("document.querySelectorAll('[id^=run-]').forEach((b) => b.click())")
    assert talk.page.locator(".status progress").count() == 1
    talk.page.click("#status-claims button")
    talk.page.wait_for_selector("#status-claims :text('Cancelled')")
    assert talk.page.locator(".scratch").count() == 0
    assert talk.run("headline", updates=10)["batched"]["writes"] == 3


def test_a_run_in_a_hidden_tab_ends_and_is_flagged(talk):
    visit(talk.page, "timers")
    talk.page.evaluate(
        "Object.defineProperty(document, 'hidden', { value: true, configurable: true }) && 0"
    )
    result = talk.run("timers", quick=True)
    talk.page.evaluate("delete document.hidden")
    assert result["hidden"]
    assert "was hidden" in talk.page.text_content("#outcome-timers")


def test_edited_code_survives_a_reload_and_is_not_run_by_it(browser, talk_url):
    with Tab(browser, talk_url, reduced_motion="reduce") as tab:
        page = tab.page
        page.locator("#headline .pulse").scroll_into_view_if_needed()
        page.wait_for_selector("#headline .pulse[data-count]")
        visit(page, "signal")
        page.click("#signal .cm-content")
        page.keyboard.press("ControlOrMeta+End")
        page.keyboard.insert_text("\nprint('mine')")
        page.reload()
        tab.wait_until()
        assert "print('mine')" in page.inner_text("#signal .cm-content")
        assert "mine" not in page.inner_text("#signal-output")
        page.click("#run-signal")
        page.wait_for_selector("#signal-output :text('mine')")
        page.click("#restore-step")
        assert "mine" not in page.inner_text("#signal .cm-content")
        page.check("input[name=step][value='2']")
        page.wait_for_selector("#signal .cm-line.changed")
        page.press("#prompt", "Enter")
        page.wait_for_selector("#signal .paragraphs :text('abc')")
        assert tab.take_errors() == []


def test_a_fragment_opens_its_chapter_and_scrolling_keeps_the_place(browser, talk_url):
    with Tab(browser, f"{talk_url}#timers") as tab:
        top = "document.getElementById('timers').getBoundingClientRect().top"
        tab.page.wait_for_timeout(300)
        assert (tab.page.url.split("#")[1], 0 <= tab.page.evaluate(top) < 100) == ("timers", True)
        tab.page.evaluate("document.getElementById('schedulers').scrollIntoView()")
        tab.page.wait_for_url("**/#schedulers")
        tab.page.wait_for_selector("#run-schedulers")


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (390, 844)])
def test_the_first_screen_has_both_setters_and_a_button_that_leads_to_the_result(
    talk, width, height
):
    page = talk.page
    page.set_viewport_size({"width": width, "height": height})
    for element in (*page.locator(".setters .code").all(), page.locator("#run-both")):
        expect(element).to_be_in_viewport(ratio=1)
    page.evaluate("updates.value = '3000'; updates.dispatchEvent(new Event('input'))")
    page.click("#run-both")
    expect(page.locator("#result-batched[data-writes='3']")).to_be_in_viewport(
        ratio=1, timeout=30_000
    )
    if width < 500:
        page.click("#open-menu")
    page.click("#menu a[href='#timers']")
    expect(page.locator("#timers h2")).to_be_in_viewport()


def test_what_a_run_left_goes_when_the_step_or_the_code_changes(talk):
    page = talk.page
    visit(page, "signal")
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
    expect(page.locator("#signal .paragraphs p")).to_have_text(["7", "0", "0"])
    page.check("input[name=step][value='3']")
    expect(page.locator("#signal .paragraphs p")).to_have_text(["", "", ""])
    expect(page.locator("#prompt")).to_have_value('signal.value = "abc"')


def test_only_loops_of_one_length_stand_together_and_each_says_if_it_froze(talk):
    visit(talk.page, "loops")
    talk.run("loops", kind="busy", ms=100)
    talk.run("loops", kind="promise", ms=300)
    talk.run("loops", kind="timer", ms=300)
    rows = talk.page.locator("#outcome-loops .timelines li > span").all_inner_texts()
    assert rows == ["Timer loop left the page alive", "Promise loop froze the page"]
