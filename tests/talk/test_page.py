import json

import pytest
from microtick.talk.chapters import TITLES
from microtick.talk.verdicts import CAVEAT, EXPLAINED, FAILS, HOLDS, NOISY, verdict_on_ratio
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
    page.wait_for_selector(f"#{chapter}.current > .body > *")


def shown(page):
    return page.locator("main > section:visible").evaluate_all("(all) => all.map((s) => s.id)")


def test_only_the_headline_is_loaded_at_the_start(talk):
    loaded = "{m.split('.')[3] for m in sys.modules if m.startswith('microtick.talk.chapters.')}"
    assert talk.python(f"import sys; sorted({loaded})") == ["headline"]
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
    assert {claim["source"] for claim in record["claims"]} == {"talk", "article"}
    assert (record["format"], record["environment"]["isolated"]) == (1, True)
    assert len(record["experiments"]["talk-runs"]["times"]["one"]["samples_ms"]) >= 3


def test_one_failing_experiment_leaves_the_others_running(talk):
    visit(talk.page, "claims")
    talk.python("""
        from microtick.talk.chapters.timers import experiment
        working, experiment.block = experiment.block, lambda ms: 1 / 0
    """)
    problems = talk.run("preflight")["problems"]
    talk.python("experiment.block = working")
    assert "ZeroDivisionError" in problems.pop("timers")
    assert set(problems.values()) == {None}
    assert "timers: ZeroDivisionError" in talk.page.inner_text("#outcome-preflight")


@pytest.mark.parametrize(
    ("scheme", "width", "height"), [("light", 1280, 720), ("dark", 1920, 1080), ("dark", 375, 700)]
)
def test_every_chapter_with_its_results_is_accessible_and_fits(talk, scheme, width, height):
    page = talk.page
    page.add_script_tag(path=ROOT / "node_modules" / "axe-core" / "axe.min.js")
    for chapter in TITLES:
        visit(page, chapter)
        talk.run(chapter, quick=True)
    talk.run("scaling", quick=True)
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": height})
    violations = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert [(v["id"], [node["target"] for node in v["nodes"]]) for v in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.set_viewport_size({"width": 1280, "height": 720})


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


def test_presenting_and_editing_survive_a_reload(browser, talk_url):
    with Tab(browser, talk_url, reduced_motion="reduce") as tab:
        page = tab.page
        page.wait_for_selector("#headline .pulse[data-count]")
        page.keyboard.press("p")
        page.focus("#typing")
        for key in ("p", "ArrowRight", "PageDown", "n"):
            page.keyboard.press(key)
        assert (shown(page), page.input_value("#typing")) == (["headline"], "pn")
        page.evaluate("document.activeElement.blur()")
        for key in ("PageDown", "ArrowRight", "PageUp", "n"):
            page.keyboard.press(key)
        assert shown(page) == ["runtime"]
        assert "The engine knows" in page.inner_text("#notes")

        visit(page, "signal")
        page.click("#signal .cm-content")
        page.keyboard.press("ControlOrMeta+End")
        page.keyboard.insert_text("\nprint('mine')")
        page.reload()
        tab.wait_until()
        assert shown(page) == ["signal"]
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


@pytest.mark.parametrize(
    ("low", "ratio", "high", "verdict"),
    [(4, 5, 6, HOLDS), (1.4, 1.5, 1.6, CAVEAT), (0.4, 0.5, 0.6, FAILS), (0.7, 1.3, 2, NOISY)],
)
def test_a_claimed_ratio_gets_its_verdict(low, ratio, high, verdict):
    assert verdict_on_ratio({"low": low, "ratio": ratio, "high": high}, 4.8) == verdict


def test_a_fragment_opens_its_chapter_and_scrolling_keeps_the_place(browser, talk_url):
    with Tab(browser, f"{talk_url}#timers") as tab:
        top = "document.getElementById('timers').getBoundingClientRect().top"
        tab.page.wait_for_timeout(300)
        assert (tab.page.url.split("#")[1], 0 <= tab.page.evaluate(top) < 100) == ("timers", True)
        tab.page.evaluate("document.getElementById('schedulers').scrollIntoView()")
        tab.page.wait_for_url("**/#schedulers")
        tab.page.wait_for_selector("#run-schedulers")
