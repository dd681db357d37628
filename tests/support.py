"""What the tests share."""

import subprocess
import textwrap
import time
from contextlib import ExitStack, contextmanager, nullcontext
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import microtick_talk
from microtick.build import apps
from microtick.build.archives import pack
from microtick.build.output import site
from microtick.build.runtime import bundler, pyodide
from microtick.loader import NAMES
from microtick.serve.server import in_background

TESTS = Path(__file__).parent
ROOT = TESTS.parent
PATIENCE_MS = 90_000  # only a failing test waits this long, so a busy machine has room
VIEWPORT = {"width": 1280, "height": 720}
CRASH = "import os, microtick.loop; microtick.loop.set_timeout(os.abort, 50); None"
STORED_KEYS = """async () => (await Promise.all((await caches.keys()).map(async (name) =>
    (await (await caches.open(name)).keys()).map(({ url }) => url)))).flat()"""
# So that each visit downloads the WebAssembly, and can still start from a snapshot.
_FORGET_THE_WASM = """if (window.Cache) {
    const { match } = Cache.prototype;
    Cache.prototype.match = async function (url) {
        return url.endsWith(".wasm.bin") ? undefined : match.call(this, url);
    };
}"""


def inside_files():
    """The helpers that run in Pyodide, and the tests that also run in a worker and under Node."""
    helpers = {f"inside/{file.name}": file for file in (TESTS / "inside").glob("*.py")}
    tests = {file.name: file for file in (TESTS / "loop").glob("browser_test_*.py")}
    return {name: file.read_bytes() for name, file in (helpers | tests).items()}


def library_site():
    page = '<!doctype html><html><body><div id="app"></div><button id="other">other</button>'
    main = b"import asyncio, js\nfrom microtick import *\n"
    talk = microtick_talk.FOLDER
    recorder = [*talk.glob("lab/recorder/*.py"), *talk.glob("editing/paste_repair.py")]
    files = {file.relative_to(talk.parent).as_posix(): file.read_bytes() for file in recorder}
    return site.assemble(page, inside_files() | files | {"main.py": main})


@cache
def talk_site(*, warnings=False):
    return apps.build(microtick_talk.FOLDER, warnings=warnings)


def bundle(entry, folder):
    bundler.bundle({"bundle": entry}, folder)
    return folder / "bundle.js"


def show(tab, setup, markup):
    """Run `setup` in the page, and mount `markup` as a t-string until the test ends."""
    setup = textwrap.dedent(setup)
    tab.python(f"from inside.harness import show\n{setup}\nshow(html(t'''{markup}'''))")


def under_node(source, folder, *node_flags):
    """The output of a script's `async def main()` on Pyodide under Node."""
    (folder / "script.py").write_text(source, "utf-8")
    (folder / "library.zip").write_bytes(pyodide.library())
    (folder / "inside.zip").write_bytes(pack(inside_files()))
    paths = [folder / "library.zip", folder / "inside.zip"]
    node, *rest = pyodide.pyodide_command(folder / "script.py", folder, paths)
    return subprocess.run([node, *node_flags, *rest], capture_output=True, text=True, timeout=120)


class WarmContext:
    """A context whose pages of one site share a process, and so Pyodide's machine code.

    That saves a third of each start. An isolated page shares only with its own origin.
    """

    # Chromium keeps a closed page's WebAssembly memory, and a process has room for about 100.
    _PAGES_FOR_A_PROCESS = 12

    def __init__(self, browser, url):
        """The server at `url` has `keeper_files()`."""
        self._url, self._keeper, self._pages = url, None, 0
        self._context = browser.new_context(viewport=VIEWPORT)

    def take(self):
        """The context, for one more page. The keeper's origin has an empty localStorage."""
        self._pages += 1
        if self._pages > self._PAGES_FOR_A_PROCESS and self._context.pages == [self._keeper]:
            self._keeper.close()
        if self._keeper is None or self._keeper.is_closed():
            self._keeper, self._pages = self._context.new_page(), 0
            self._keeper.goto(f"{self._url}blank.html")
            self._keeper.evaluate("async () => { kept = await WebAssembly.compileStreaming(fetch('pyodide.wasm')) }")  # fmt: skip
        self._keeper.evaluate("localStorage.clear()")
        return self._context


def keeper_files():
    return {"blank.html": b"<p>", "pyodide.wasm": pyodide.pyodide_files()[NAMES["wasm"]]}


def serve(files):
    """As a plain static host does, with no isolation headers."""
    return in_background(files, {})


_origins_seen, _until_exit = set(), ExitStack()


@cache
def _warm_context(browser):
    server = _until_exit.enter_context(serve(keeper_files()))
    _origins_seen.add(urlsplit(server.url)[:2])
    return WarmContext(browser, server.url)


def context_for(browser, url):
    """One that has nothing stored for `url`, and whether it was made for the caller alone."""
    origin = urlsplit(url)[:2]
    if origin[0] != "http" or origin in _origins_seen:
        return browser.new_context(viewport=VIEWPORT), True
    _origins_seen.add(origin)
    return _warm_context(browser).take(), False


@contextmanager
def new_page(browser, url):
    """A blank page that will find nothing stored at `url`."""
    context, is_own = context_for(browser, url)
    with context if is_own else nullcontext(), context.new_page() as page:
        page.set_default_timeout(PATIENCE_MS)
        yield page


class Tab:
    """A page, with its errors and requests. It finds nothing stored, unless a `context` is given."""

    def __init__(self, browser, url, *, state="ready", prepare=None, context=None, **options):
        if context:
            self.context, self._owns_context = context, False
        elif options:
            self.context = browser.new_context(**{"viewport": VIEWPORT} | options)
            self._owns_context = True
        else:
            self.context, self._owns_context = context_for(browser, url)
        self._earlier_pages = list(self.context.pages)
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.errors, self.requests, self.warnings = [], [], []
        self.page.on("console", self._on_console)
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        (self.context if self._owns_context else self.page).on(
            "request", lambda request: self.requests.append(request.url)
        )
        if prepare:
            prepare(self.page)
        self.page.goto(url)
        if state:
            self.wait_until(state)

    def _on_console(self, message):
        if message.type == "warning" and ": Warning: " in message.text:
            self.warnings.append(message.text)

    def wait_until(self, state="ready"):
        self.page.wait_for_selector(
            "html:is([data-state=ready], [data-state=failed])", state="attached"
        )
        assert self.page.get_attribute("html", "data-state") == state, self.page.inner_text("body")

    def wait_until_stored(self, *names):
        """Until Cache Storage has each. Playwright's own wait tries an async function only once."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        for name in names:
            while not any(name in key for key in self.page.evaluate(STORED_KEYS)):
                assert time.monotonic() < deadline, f"the page has not stored {name}"
                self.page.wait_for_timeout(20)

    def wait_for_snapshot(self):
        """Until the page has stored the snapshot from which a later visit starts."""
        self.wait_until_stored("snapshot")

    def reload_from_snapshot(self):
        """Reload once the snapshot is stored, and say whether Python started from it."""
        self.wait_for_snapshot()
        self.page.reload()
        self.wait_until()
        return self.page.evaluate("microtickHost.restored")

    def python(self, source):
        """Run code in the page's __main__, and return its last expression."""
        return self.page.evaluate(
            """async (source) => {
                const result = await new Promise((resolve, reject) => {
                    microtickHost.pyodide.runPythonAsync(source).then(resolve, reject);
                    setTimeout(reject, 40_000, new Error("Python did not answer"));
                });
                if (!result?.toJs) return result;
                try { return result.toJs({ create_pyproxies: false }); }
                catch { return String(result); }
                finally { result.destroy(); }
            }""",
            textwrap.dedent(source),
        )

    def run(self, name, **options):
        return self.page.evaluate(
            "([name, options]) => microtick.run(name, options)", [name, options]
        )

    def take_errors(self):
        self.page.evaluate("new Promise((done) => setTimeout(done))")
        errors, self.errors[:] = self.errors[:], []
        return errors

    def __enter__(self):
        return self

    def __exit__(self, *_):
        own_pages = [page for page in self.context.pages if page not in self._earlier_pages]
        for each in [self.context] if self._owns_context else own_pages:
            each.close()


def published(files, name):
    """The path under which a server holds the runtime's file `name`."""
    [path] = [path for path in files if path.removesuffix(".bin").endswith(f"/{name}")]
    return path


def hold_back_python(page, url):
    """Open a page with Python still on its way. Returns a function that lets it arrive."""
    page.goto("about:blank")
    page.add_init_script(_FORGET_THE_WASM)
    waiting = []
    page.route("**/*.wasm.bin", lambda route: waiting.append(route))
    page.goto(url)
    page.evaluate("document.fonts.ready.then(() => {})")

    def release():
        while not waiting:
            page.wait_for_timeout(20)
        waiting[0].continue_()
        page.wait_for_selector("html[data-state=ready]")

    return release
