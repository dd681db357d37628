"""The page before Python has arrived, and the moment at which it takes over."""

import pytest
from microtick.serve.server import in_background
from microtick_talk.contents import TITLES
from support import hold_back_python, talk_site

PLACES = """(name) => [...document.querySelectorAll(`#${name} :is(h3, .lead, .card, button, .editor, summary)`)]
    .filter((element) => element.checkVisibility())
    .map((element) => Math.round(element.getBoundingClientRect().top - document.getElementById(name).getBoundingClientRect().top))"""


def test_without_javascript_it_can_be_read_and_linked(browser, talk_url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{talk_url}#step-signal-keep")
        assert "Batching won by doing less" in page.inner_text("#headline")
        assert "class Signal" in page.inner_text("#signal")
        assert page.locator("#step-signal-keep").bounding_box()["y"] < 200
        assert page.inner_text("#loading").startswith("You can read it all")


@pytest.mark.parametrize("width", [1280, 390])
def test_nothing_jumps(browser, talk_url, width):
    with browser.new_page(viewport={"width": width, "height": 720}) as page:
        arrive = hold_back_python(page, f"{talk_url}#timers")
        page.mouse.wheel(0, 300)
        page.wait_for_timeout(300)
        plain = {name: page.evaluate(PLACES, name) for name in TITLES}
        top = page.locator("#timers").bounding_box()["y"]
        arrive()
        page.wait_for_selector("#timers > .body:not([data-microtick-prerendered])")
        assert page.locator("#timers").bounding_box()["y"] == pytest.approx(top, abs=1)
        for name in TITLES:
            page.evaluate("(name) => document.getElementById(name).scrollIntoView()", name)
            page.wait_for_selector(f"#{name} > .body:not([data-microtick-prerendered])")
            page.wait_for_function(f"!document.querySelector('#{name} .editor > .code')")
            assert page.evaluate(PLACES, name) == pytest.approx(plain[name], abs=3), name


def test_what_was_done_early_is_carried_over(browser):
    with in_background(talk_site().all_files(), {}) as server, browser.new_page() as page:
        arrive = hold_back_python(page, server.url)
        page.click("#headline summary >> nth=0")
        page.fill("#updates", "1234")
        page.click("#run-batched")
        assert page.get_attribute("#run-batched", "aria-busy") == "true"
        arrive()
        assert server.sent_bytes < 9_000_000
        page.wait_for_selector("#result-batched[data-writes='3']")
        assert page.inner_text("#paragraph-1") == "1234"
        assert page.locator("#headline details[open]").count() == 1
        worker = """async () => {
            const worker = await microtickHost.startWorker();
            return new Promise((done) => { worker.onmessage = ({ data }) => done(JSON.parse(data)) });
        }"""
        assert page.evaluate(worker) == {"started": True, "restored": True}
