"""Runs on this machine, and drives the app in Chromium."""

from microtick.testing import count_work
from playwright.sync_api import Page


def add_one(page: Page) -> None:
    page.click("text=Add one")


def test_a_click_does_little_work(app: Page, app_url: str) -> None:
    # Counts are the same on every machine, however busy it is.
    work = count_work(app, app_url, add_one, name="add one")
    work.expect(python_steps=400, layouts=1, leaked_nodes=0, leaked_listeners=0)
