"""Two releases on a strict static host, while visitors on a slow line type and click."""

import random
import re
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest
from commands import read, write
from microtick.build import apps
from microtick.build.media_types import media_type
from microtick.build.output import runtime_files
from microtick.build.output.export import export
from playwright.sync_api import expect

MAIN = """
from microtick import Signal, html, import_js, mount
draft, log, urgent, loaded = Signal(""), Signal([]), Signal(False), Signal("")

def add(event):
    event.preventDefault()
    log.value += [draft.value + "!" * urgent.value]
    draft.value = ""

async def load():
    loaded.value = (await import_js("./extra.js")).release + open("data.txt").read(3)

mount("#app", html(t'''<h1>RELEASE</h1><form onsubmit={add}><input id="draft" bind:value={draft}></form>
    <input id="urgent" type="checkbox" bind:checked={urgent}>
    <button id="line" onclick={(lambda: log.set([*log.value, "-"]))}>Line</button>
    <button id="load" onclick={load}>Load</button><b>{loaded}</b>
    <output>{(lambda: " ".join(log.value))}</output>'''))
"""
PAGE = '<!doctype html><html lang="en"><title>App</title><body><noscript><p>On</p></noscript><main id="app"><p data-microtick-status></p></main>'
SETTINGS = 'tool.microtick = { prerender = true, js_modules = ["./extra.js"] }'
MOST_BYTES = 2 << 20  # in the place of Cloudflare's 25 MiB
SLOW = 90_000


class Host(BaseHTTPRequestHandler):
    """It lets browsers cache everything, has only the newest files, and hides what Jekyll hides."""

    def do_GET(self):
        path = unquote(urlsplit(self.path).path).removeprefix("/site/") or "index.html"
        time.sleep(0.02)
        if ".wasm" in path or "/data-" in path:
            self.server.line.wait()
        body = None if re.search(r"(^|/)[_.#~]", path) else self.server.files.get(path)
        with suppress(ConnectionError):
            if body is None or len(body) > MOST_BYTES:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", media_type(path))
            self.send_header("Cache-Control", "max-age=600")
            self.send_header("Content-Security-Policy", "default-src 'self' 'wasm-unsafe-eval'")
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def releases(tmp_path_factory):
    app, out, made = tmp_path_factory.mktemp("app"), tmp_path_factory.mktemp("out"), {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runtime_files, "PART_BYTES", MOST_BYTES)
        patch.setattr(runtime_files, "_latest", {})
        for name in ("one", "two"):
            write(app, {"index.html": PAGE, "pyproject.toml": SETTINGS})
            write(app, {"main.py": MAIN.replace("RELEASE", name), "data.txt": name * 400_000})
            write(app, {"extra.js": f"export const release = '{name}'"})
            export(apps.build(app), out)
            made[name] = read(out)
    return made


@pytest.fixture
def host(releases):
    with ThreadingHTTPServer(("127.0.0.1", 0), Host) as server:
        server.files, server.line = releases["one"], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/site/"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.line.set()
        server.shutdown()


class Visitor:
    def __init__(self, page, seed):
        self.page, self._random, self._expected, self._is_urgent = (
            page,
            random.Random(seed),
            [],
            False,
        )

    def word(self):
        word = "".join(self._random.choices("abcé", k=self._random.randint(1, 4)))
        self.page.keyboard.type(word)
        return word

    def enter(self, word):
        self.page.keyboard.press("Enter")
        self._expected.append(word + "!" * self._is_urgent)

    def type_and_click(self):
        for step in self._random.choices(["word", "word", "line", "urgent"], k=8):
            if step == "word":
                self.page.locator("#draft").select_text()
                self.enter(self.word())
            else:
                self.page.click(f"#{step}")
                self._is_urgent ^= step == "urgent"
                self._expected += ["-"] * (step == "line")
        self.page.locator("#draft").select_text()

    def type_on_until_after_the_start(self):
        deadline, more = time.monotonic() + SLOW / 1000, 8
        while more and time.monotonic() < deadline:
            self.enter(self.word())
            more -= self.page.get_attribute("html", "data-state") != "loading"
            time.sleep(0.01 if more < 8 else 0.1)

    def check(self, release):
        expect(self.page.locator("output")).to_have_text(" ".join(self._expected), timeout=SLOW)
        self.page.click("#load")
        expect(self.page.locator("b")).to_have_text(release * 2, timeout=SLOW)
        assert self.page.inner_text("h1") == release


def test_nobody_is_stuck_and_no_input_is_lost(browser, host, releases):
    with browser.new_context() as midway, browser.new_context() as cached, browser.new_context() as early:  # fmt: skip
        # This visitor's tab stays open.
        staying = Visitor(early.new_page(), seed=1)
        staying.page.goto(host.url, wait_until="domcontentloaded")
        staying.type_and_click()
        host.line.set()
        with staying.page.expect_request_finished(lambda request: "extra.js" in request.url):
            staying.type_on_until_after_the_start()
        host.line.clear()

        # This one leaves, with the page in the cache. The next is still loading.
        with cached.new_page() as page:
            page.goto(host.url, wait_until="domcontentloaded")
        loading = Visitor(midway.new_page(), seed=2)
        loading.page.goto(host.url, wait_until="domcontentloaded")
        loading.type_and_click()
        half_a_word = loading.word()

        host.files = releases["two"]
        host.line.set()
        expect(loading.page.locator("h1")).to_have_text("two", timeout=SLOW)
        expect(loading.page.locator("#draft")).to_be_focused()
        loading.enter(half_a_word + loading.word())
        loading.type_on_until_after_the_start()
        loading.check("two")

        staying.check("one")

        back = Visitor(cached.new_page(), seed=3)
        back.page.goto(host.url, wait_until="commit")
        expect(back.page.locator("h1")).to_have_text("two", timeout=SLOW)
        back.page.locator("#draft").focus()
        back.type_on_until_after_the_start()
        back.check("two")


@pytest.mark.parametrize("gone", ["microtick-runtime/", "take-over.js", ".wasm.1.bin"])
def test_a_file_that_no_release_has_is_named(browser, host, gone):
    host.files = {path: data for path, data in host.files.items() if gone not in path}
    host.line.set()
    # Only an inline script can say that all is missing, and the host's policy forbids that one.
    with browser.new_page(bypass_csp=gone.endswith("/")) as page:
        page.goto(host.url)
        page.wait_for_selector("html[data-state=failed]", timeout=SLOW)
        assert gone in page.inner_text("body")
        assert "is missing" in page.inner_text("body")
