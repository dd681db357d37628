"""The callbacks chapter in the page."""

import json

import pytest
from microtick_talk import FOLDER
from playwright.sync_api import Error
from stage import accessibility_faults, visit

FILES = """async () => {
    const names = await Array.fromAsync((await navigator.storage.getDirectory()).keys());
    return names.filter((name) => name.startsWith("microtick-reads-"));
}"""


@pytest.fixture
def talk(experiments):
    return experiments


@pytest.fixture
def page(talk):
    visit(talk.page, "callbacks/styles")
    return talk.page


def switch(page, order, language):
    page.check(f"[name=reads-order][value={order}]")
    page.check(f"[name=reads-language][value={language}]")


def test_each_card_says_where_its_figures_come_from(talk, page):
    result = talk.run("callbacks", reads=8, samples=2)
    assert [row["status"] for row in result["variants"]] == ["ok"] * 38
    assert page.evaluate(FILES) == []
    article, node, here = page.locator("#callbacks .three .part").all()
    recorded = json.loads((FOLDER / "recorded" / "node.json").read_bytes())
    for order, language, most in [("sequential", "python", 1), ("parallel", "javascript", 8)]:
        switch(page, order, language)
        assert f"8 reads, {most} at a time" in here.inner_text()
        assert "too few samples to tell" in here.inner_text()  # from two samples
        assert "private file system" in here.inner_text()
        assert "M1 Pro" in article.inner_text()
        assert recorded["environment"]["processor"] in node.inner_text()


def test_a_cap_on_reads_in_flight_is_kept_and_stated(talk, page):
    result = talk.run("callbacks", reads=7, samples=1, at_once=3, quick=True)
    reading = [row for row in result["variants"] if not row["style"].startswith("no-io")]
    assert {(row["order"], row["max_in_flight"]) for row in reading} == {
        ("parallel", 3),
        ("sequential", 1),
    }
    assert "at most 3 reads at once" in page.inner_text("#outcome-callbacks")


@pytest.mark.parametrize(
    ("read", "cause"),
    [
        ("Promise.reject(new DOMException('gone', 'NotReadableError'))", "NotReadableError"),
        ("Promise.resolve('Goodbye')", "Goodbye"),
    ],
)
def test_a_bad_read_fails_the_variants_that_made_it(talk, page, read, cause):
    page.evaluate(
        f"() => {{ window.text = Blob.prototype.text; Blob.prototype.text = () => {read} }}"
    )
    try:
        rows = talk.run("callbacks", quick=True)["variants"]
    finally:
        page.evaluate("() => { Blob.prototype.text = window.text }")
    failed = [row for row in rows if row["status"] == "failed"]
    assert sorted(row["style"] for row in failed) == ["await"] * 4 + ["promise"] * 4
    assert all(cause in row["note"] and row["median_ms"] is None for row in failed)
    assert cause in page.inner_text("#outcome-callbacks")


def test_cancel_stops_the_full_run_and_removes_its_file(page):
    page.click("#run-reads-full")
    page.wait_for_selector("#status-callbacks >> text=Reading in each style")
    assert len(page.evaluate(FILES)) == 1
    page.click("#status-callbacks >> text=Cancel")
    page.wait_for_selector("#status-callbacks >> text=Cancelled.")
    assert page.evaluate(FILES) == []


@pytest.mark.parametrize("options", [{"reads": 0}, {"reads": "many"}, {"samples": 1.5}])
def test_a_bad_size_is_refused(experiments, options):
    with pytest.raises(Error, match="Give a whole number"):
        experiments.run("callbacks", **options)


def test_timers_run_during_await_and_not_during_a_busy_loop(talk, page):
    result = talk.run("callbacks-await", reads=600)
    assert result["await"]["timers"] > 0
    assert (result["blocking"]["timers"], result["blocking"]["frames_ms"]) == (0, [])
    marks = page.locator("#outcome-callbacks-await path").first.get_attribute("d")
    assert marks.count("M") == len(result["await"]["frames_ms"])


def test_the_early_clock_is_labelled_and_would_be_refused(talk, page):
    result = talk.run("callbacks-mistakes", reads=9, quick=True)
    assert result["noticed"] == "the clock stopped when 0 of 9 reads had been checked"
    assert "wrong on purpose" in page.text_content("#outcome-callbacks-mistakes")


def test_every_claim_gets_a_finding_or_an_explanation(talk, page):
    for name in ("callbacks", "callbacks-await", "callbacks-mistakes"):
        talk.run(name, quick=True)
    said = talk.python("""
        from microtick_talk.chapters.callbacks import CLAIMS
        from microtick_talk.measuring.experiments import runner_of
        [
            [c.text, c.explanation or c.judge(runner_of(c.experiment).result.peek()).measured]
            for c in CLAIMS
        ]""")
    assert all(finding for _, finding in said)
    claimed = " ".join(text for text, _ in said)
    for figure in ("4.8", "5.8", "4.7", "1.9", "58.9", "4.9", "9.2", "34.7", "nextTick"):
        assert figure in claimed

    assert accessibility_faults(page, "#callbacks") == []
    violations = page.evaluate("async () => (await axe.run('#callbacks')).violations")
    assert [found["id"] for found in violations] == []


@pytest.mark.parametrize(("same_read_ms", "verdict"), [(100, "does not hold"), (400, "holds")])
def test_a_verdict_follows_the_recorded_figures(experiments, same_read_ms, verdict):
    judged = experiments.python(f"""
        from microtick_talk.chapters.callbacks import claims, ratios
        from microtick_talk import recorded
        from microtick.timing import summary
        node = ratios.Rows(ratios.recorded())
        for style, ms in [("callback", 100), ("same-read-callback", 100), ("await", 400),
                          ("same-read-await", {same_read_ms})]:
            node[style].update(summary([ms]))
        finding = claims._cause(recorded.result("callbacks"))
        recorded.load.cache_clear()
        finding.verdict""")
    assert judged == verdict
