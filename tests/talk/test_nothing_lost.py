"""No result is lost to a reload, a cancel, another run, a stray letter or a crash."""

from playwright.sync_api import expect
from stage import go, place, press, settle, visit
from support import CRASH


def sizes(page):
    """The DOM writes of the race's two rows."""
    rows = ("#result-blocking", "#result-batched")
    return [page.get_attribute(row, "data-writes") for row in rows]


def run_side(page, mode):
    page.click(f"#run-{mode}")
    expect(page.locator("#run-batched")).to_have_attribute("aria-disabled", "false", timeout=60_000)


def test_the_race_outlasts_a_reload_and_a_crash_in_the_deck(talk):
    page = talk.page
    talk.python("""
        from microtick_talk.chapters.headline import experiment
        async def on_a_slow_machine(language, mode, prop, updates):
            return updates * (1.0 if mode == "blocking" else 0.01)
        experiment._expected_ms = on_a_slow_machine""")
    go(page, "headline/race")
    press(page)
    press(page)
    verdict = page.inner_text(".race .verdict")
    assert (sizes(page), verdict.endswith("counting to 3,000.")) == (["9000", "3"], True)
    page.reload()
    talk.wait_until()
    assert page.inner_text(".race .verdict") == verdict

    with page.expect_navigation():
        talk.python(CRASH)
    talk.wait_until()
    assert (place(page), page.inner_text(".race .verdict")) == ("headline/race", verdict)
    expect(page.locator("#message")).to_contain_text("Python crashed")
    assert talk.take_errors()


def test_a_page_that_dies_again_at_once_says_so_and_stays(open_talk):
    def prepare(page):
        page.add_init_script(f"""addEventListener("talk-ready", () =>
            setTimeout(() => microtickHost.pyodide.runPython({CRASH!r})))""")

    with open_talk("#present", prepare=prepare, state=None) as tab:
        tab.page.wait_for_function("""performance.getEntriesByType("navigation")[0].type === "reload"
            && document.documentElement.dataset.state === "failed" """)
        tab.page.evaluate("window.isTheSamePage = true")
        tab.page.wait_for_timeout(300)
        assert tab.page.evaluate("window.isTheSamePage")
        assert "Python has stopped" in tab.page.inner_text("#microtick-error")


def test_a_run_changes_only_its_own_row_and_no_letter_acts_on_the_essay(talk):
    page = talk.page
    page.fill("#updates", "2000")
    run_side(page, "blocking")
    page.fill("#updates", "50000")
    run_side(page, "batched")
    assert (sizes(page), page.input_value("#updates")) == (["6000", "3"], "50000")
    assert "Blocking counted to 2,000, and batched to 50,000" in page.inner_text(".race .verdict")

    page.wait_for_timeout(300)
    page.keyboard.type("qwerty")
    expect(page.locator("#typing")).to_be_focused()
    assert page.input_value("#typing") == "qwerty"
    page.evaluate("document.activeElement.blur()")
    page.keyboard.type("print", delay=60)
    page.keyboard.type("help? robots.", delay=20)
    page.wait_for_timeout(800)
    assert (sizes(page), page.locator(".presenting, dialog, #black").count()) == (["6000", "3"], 0)
    page.keyboard.press("p")
    page.wait_for_selector(".step.current")
    page.keyboard.type("qwerty")
    assert sizes(page) == ["6000", "3"]

    press(page, "Escape")
    visit(page, "loops/three")
    talk.run("loops", kind=["busy", "timer"], ms=100)
    talk.run("loops", kind="promise", ms=150)
    assert page.locator("#outcome-loops li").count() == 3


def test_the_claims_say_why_some_are_not_run_and_outlast_a_cancelled_run(talk):
    page = talk.page
    talk.run("headline", updates=100)
    talk.run("checkpoints")
    talk.run("claims", limit_s=1)
    expect(page.locator("#not-run")).to_contain_text(
        "This demo stops after 1 second, so it did not"
    )
    tally = page.inner_text("#tally")
    assert "holds" in tally
    go(page, "claims/table")
    page.click("#run-claims")
    page.click("#status-claims >> text=Cancel")
    settle(page)
    assert page.inner_text("#tally") == tally
    expect(page.locator("#not-run")).to_contain_text("The run was interrupted")
