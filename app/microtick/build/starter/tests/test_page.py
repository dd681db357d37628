"""Runs on this machine, and drives the app in Chromium."""

from microtick.testing import measure
from playwright.sync_api import Page


def test_a_click_renders_once_and_never_blocks(app: Page) -> None:
    with measure(app, name="add one") as m:
        app.click("text=Add one")
    assert "1 doubled is 2" in app.inner_text("#app")
    m.expect(renders=1, dom_writes=2, longest_block_cpu_ms=100)
