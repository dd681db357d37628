"""Firefox and WebKit, behind one small interface. Playwright drives neither as Debian ships it."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from microtick.build.runtime import toolchain
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from support import TESTS

_END_OF_TEXT = "document.body.innerText.slice(-2000)"


class _Browser:
    def wait_for(self, expression, timeout_s=40):
        """The expression's value, as soon as it is true."""
        deadline = time.monotonic() + timeout_s
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, (expression, self.evaluate(_END_OF_TEXT))
            time.sleep(0.05)
        return value

    def open(self, url):
        self.goto("about:blank")
        self.goto(url)
        state = self.wait_for("document.documentElement.dataset.state?.replace('loading', '')")
        assert state == "ready", self.evaluate(_END_OF_TEXT)

    def run(self, name, **options):
        return self.evaluate(f"microtick.run({json.dumps(name)}, {json.dumps(options)})")


class _Firefox(_Browser):
    def __init__(self, process):
        self._process = process

    def _ask(self, *command):
        print(json.dumps(command), file=self._process.stdin, flush=True)
        answer = json.loads(self._process.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer["value"]

    def goto(self, url):
        self._ask("goto", url)

    def evaluate(self, expression):
        return self._ask("evaluate", expression)

    def click(self, selector):
        self._ask("click", selector)

    def press(self, key):
        self._ask("press", key)


class _WebKit(_Browser):
    def __init__(self, driver):
        self.driver = driver

    def goto(self, url):
        self.driver.get(url)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def press(self, key):
        keys = {"PageDown": Keys.PAGE_DOWN, "PageUp": Keys.PAGE_UP, "End": Keys.END}
        webdriver.ActionChains(self.driver, duration=0).send_keys(keys.get(key, key)).perform()


@contextmanager
def firefox():
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed")
    command = [toolchain.node(), TESTS / "fixtures" / "firefox.mjs", path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        yield _Firefox(process)


@contextmanager
def display():
    """A virtual screen. WebKit has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    driver_path = shutil.which("WebKitWebDriver")
    browser_path = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (driver_path and browser_path and shutil.which("Xvfb")):
        pytest.skip("Debian's webkit2gtk-driver and xvfb are not installed")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser_path)
    options.add_argument("--automation")
    with display() as name:
        service = webdriver.WebKitGTKService(driver_path, env=os.environ | {"DISPLAY": name})
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            driver.set_script_timeout(90)
            driver.set_window_size(1280, 800)
            yield _WebKit(driver)
