"""The page before Python has arrived, and the moment at which it takes over."""

import pytest
from microtick_talk.contents import CHAPTERS
from stage import visit
from support import hold_back_python, new_page, serve, talk_site

PLACES = """[...document.querySelectorAll("main :is(h2, h3, .figure, button, .editor, summary)")]
    .filter((element) => element.checkVisibility())
    .map((element) => element.getBoundingClientRect().top + scrollY)"""


def test_without_javascript_it_can_be_read_and_linked_and_no_figure_is_empty(browser, talk_url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{talk_url}#figure-signal-batched")
        assert page.locator("#figure-signal-batched").bounding_box()["y"] < 200
        assert [
            section.get_attribute("id") for section in page.locator("main > section").all()
        ] == list(CHAPTERS)
        assert "Run one task. Run every microtask." in page.inner_text("#signal")
        assert "class Signal" in page.text_content("#signal")
        assert page.inner_text("#loading").startswith("You can read it all")
        for figure in page.locator(".figure:has(.measurement, .picture)").all():
            assert "Recorded on" in figure.text_content()
            assert figure.locator(
                ".bars li, .lane i, .strips li, .chips li, .upright li, td"
            ).count()
        assert page.locator("section > .figure .picture").count() == 9
        words = " ".join(page.locator("section > p").all_inner_texts()).split()
        assert 2700 < len(words) < 3500  # the 15 minutes that the README promises


@pytest.mark.parametrize("width", [1280, 390])
def test_nothing_jumps(talk_profile, talk_url, width):
    with talk_profile.new_page() as page:
        page.set_viewport_size({"width": width, "height": 720})
        page.add_init_script("localStorage.clear()")
        arrive = hold_back_python(page, f"{talk_url}#timers")
        page.mouse.wheel(0, 300)
        page.wait_for_timeout(300)
        plain = page.evaluate(PLACES)
        top = page.locator("#timers").bounding_box()["y"]
        arrive()
        page.wait_for_selector("#figure-timers-zero > :not([data-microtick-prerendered])")
        assert page.locator("#timers").bounding_box()["y"] == pytest.approx(top, abs=1)
        for box in page.locator("section > .figure > [data-figure]").all():
            visit(page, box.get_attribute("data-figure"))
        page.wait_for_function("!document.querySelector('#lab .editor > .code')")
        assert page.evaluate(PLACES) == pytest.approx(plain, abs=3)


def test_what_was_done_early_is_carried_over(browser):
    with serve(talk_site().all_files()) as server, new_page(browser, server.url) as page:
        arrive = hold_back_python(page, server.url)
        page.click("#headline summary >> nth=0")
        page.fill("#updates", "1234")
        page.click("#run-batched")
        assert page.get_attribute("#run-batched", "aria-busy") == "true"
        arrive()
        # Routing turns the browser's cache off, so the workers' copy of Pyodide's script is sent again.
        # By now, the page may also have preloaded its modules.
        assert server.sent_bytes < 11_500_000
        page.wait_for_selector("#result-batched[data-writes='3']")
        assert page.inner_text("#paragraph-1") == "1234"
        assert page.locator("#headline details[open]").count() == 1
        worker = """async () => {
            const worker = await microtickHost.startWorker();
            return new Promise((done) => { worker.onmessage = ({ data }) => done(JSON.parse(data)) });
        }"""
        assert page.evaluate(worker) == {"started": True, "restored": True}
