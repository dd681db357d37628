"""prerender = true: what the build writes, and the moment at which Python takes over."""

import pytest
from commands import write
from microtick.build import apps
from microtick.build.output.export import export
from microtick.build.problems import Problem
from microtick.build.runtime import toolchain
from microtick.serve.server import APP_HEADERS, in_background
from support import hold_back_python

PAGE = """<!doctype html><html lang="en"><head><title>App</title></head><body>
<main id="app"><p data-microtick-status>Loading Python</p></main><pre>

as written</pre></body></html>"""
SETTINGS = "[tool.microtick]\nprerender = true\n"
MAIN = '''
import asyncio
from microtick import Resource, Signal, each, html, import_js, mount, raw, stored, windowed
from microtick.router import routes
from pyodide.http import pyfetch

text, note, size, agreed = Signal("world"), Signal("\\nfirst"), Signal("M"), Signal(True)
count, added, fruit = Signal(0), Signal([]), stored("fruit", ["milk", "tea"])
shout = (await import_js("./shout.js")).shout

async def load():
    return await (await pyfetch("answer.txt")).string()

async def soon():
    await asyncio.sleep(0)
    return "computed"

def submit(event):
    event.preventDefault()
    added.value += [text.value]

def row(name):
    def delete():
        fruit.value = [other for other in fruit.value if other != name.value]
    return html(t"<li>{name} <button onclick={delete}>Delete</button></li>")

def home():
    answer, quick = Resource(load), Resource(soon)
    return html(t"""
        <h1>{shout("Hello")}, {text}</h1>
        <p id="answer">{(lambda: answer.value or "loading")} {(lambda: quick.value or "loading")}</p>
        <form onsubmit={submit}><input bind:value={text}></form>
        <textarea bind:value={note}></textarea>
        <select bind:value={size}><option>S</option><option>M</option><option>L</option></select>
        <input type="checkbox" bind:checked={agreed}>
        <p><button onclick={(lambda: count.set(count.value + 1))}>Add</button> <b>{count}</b></p>
        <details><summary>More</summary><a href="#/other">Other</a></details>
        <ul>{each(fruit, row)}</ul>
        <div id="box" style="height: 5lh; overflow: auto; anchor-name: --box"><p style="height: 900px">{"<i>"}</p></div>
        {raw("<script>document.title = 'ran'</script>")}
        <div style="height: 2000px">{windowed(Signal([1, 2]), lambda n: html(t"<p>{n}</p>"), row_height=20)}</div>""")

mount("#app", lambda: routes({"/": home, "/other": lambda: html(t"<h1>The other route</h1>")}))
'''
PLACES = "[...document.querySelectorAll('#app > :not(script)')].map((e) => e.getBoundingClientRect().top)"


def built(folder, main, page=PAGE, **files):
    write(folder, {"index.html": page, "main.py": main, "pyproject.toml": SETTINGS} | files)
    return apps.build(folder)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "answer.txt": "42",
        "shout.js": "export const shout = (text) => text.toUpperCase();",
        "pyproject.toml": f'{SETTINGS}js_modules = ["./shout.js"]',
    }
    return built(tmp_path_factory.mktemp("app"), MAIN, **files)


@pytest.fixture(scope="module")
def url(site):
    with in_background(site.all_files()) as server:
        yield server.url


@pytest.fixture(scope="module")
def _profile(browser):
    with browser.new_context() as context:
        yield context


@pytest.fixture
def page(_profile):
    """A new tab in one profile, so only the first visit is a cold start."""
    with _profile.new_page() as page:
        yield page
        page.evaluate("localStorage.clear()")


@pytest.mark.parametrize("one_file", [False, True])
def test_the_first_view_can_be_read_without_javascript(browser, site, url, one_file, tmp_path):
    if one_file:
        export(site, tmp_path / "app.html")
        url = (tmp_path / "app.html").as_uri()
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(url)
        assert page.inner_text("h1") == "HELLO, world"
        assert page.inner_text("#answer") == "loading loading"
        values = [page.input_value(name) for name in ("form input", "textarea", "select")]
        assert values == ["world", "\nfirst", "M"]
        assert page.text_content("pre") == "\nas written"
        assert page.is_checked("[type=checkbox]")
        assert page.inner_text("#box") == "<i>"
        assert "anchor-name: --box" in page.get_attribute("#box", "style")
        assert page.locator("#app script").count() == 0


def test_what_the_visitor_did_meanwhile_is_kept_and_nothing_jumps(page, url):
    release = hold_back_python(page, url)
    page.select_option("select", "L")
    page.uncheck("[type=checkbox]")
    page.click("summary")
    for _ in range(2):
        page.click("text=Add")
    page.evaluate("box.scrollTop = 123")
    page.click("form input")
    page.keyboard.type("!?")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowLeft")
    page.evaluate("scrollTo(0, 40)")
    places = page.evaluate(PLACES)
    release()
    page.wait_for_function("microtickHost.pyodide.runPython('len(added.value)')")
    assert page.evaluate(PLACES) == places
    page.keyboard.type("x")
    assert page.inner_text("h1") == "HELLO, world!x?"
    assert page.inner_text("b") == "2"
    state = "repr((size.value, agreed.value, added.value))"
    assert (
        page.evaluate(f"microtickHost.pyodide.runPython({state!r})") == "('L', False, ['world!?'])"
    )
    assert page.evaluate("[box.scrollTop, scrollY]") == [123, 40]
    assert page.locator("details[open]").count() == 1
    page.wait_for_selector("#answer:text-is('42 computed')")

    # The stored list differs from the prerendered one, so only the click on "tea" finds its row.
    page.evaluate("""microtickHost.pyodide.runPython('fruit.value = ["eggs", "jam", "tea"]')""")
    release = hold_back_python(page, url)
    page.click("li:has-text('milk') button")
    page.click("li:has-text('tea') button")
    release()
    page.wait_for_selector("li:has-text('tea')", state="detached")
    assert page.locator("li").all_inner_texts() == ["eggs Delete", "jam Delete"]


def test_a_visitor_on_another_route_never_sees_the_prerendered_one(page, url):
    watch = """globalThis.seen = new Set();
      const look = () => document.querySelector("h1")?.checkVisibility() && seen.add(document.querySelector("h1").textContent);
      new MutationObserver(look).observe(document, { childList: true, subtree: true });"""
    page.add_init_script(watch)
    release = hold_back_python(page, f"{url}#/other")
    assert page.inner_text("#app").startswith("Loading Python")
    release()
    assert page.evaluate("[...seen]") == ["The other route"]


def test_a_link_followed_before_python_has_arrived_drops_the_view(page, url):
    hold_back_python(page, url)
    page.click("summary")
    page.click("text=Other")
    page.wait_for_selector("h1", state="detached")
    assert page.inner_text("#app").startswith("Loading Python")


def test_the_starter_is_prerendered_under_a_strict_policy(browser):
    files = apps.build(toolchain.BUILD / "starter").all_files()
    headers = APP_HEADERS | {"Content-Security-Policy": "default-src 'self' 'wasm-unsafe-eval'"}
    with in_background(files, headers) as server, browser.new_page() as page:
        release = hold_back_python(page, server.url)
        page.click("text=Add one")
        release()
        page.wait_for_selector("text=1 doubled is 2")


IMPORTS = "import js\nfrom microtick import html, mount\n"


@pytest.mark.parametrize(
    ("main", "reason"),
    [
        (
            'def draw(canvas):\n    canvas.getContext("2d").fillRect(0, 0, 1, 1)\nmount("#app", html(t"<canvas ref={draw}></canvas>"))',
            "main.py, line 4: AttributeError",
        ),
        ('\nawait js.fetch("/api/user")', "main.py, line 4: main.py waits for /api/user"),
        ("print(1", "main.py, line 3: SyntaxError"),
        (
            'inner = html(t"<div></div>")\nmount("#app", html(t"<p>{inner}</p>"))',
            "index.html, line 2: the view in this <main> has <div> inside <p>",
        ),
    ],
    ids=["canvas", "network", "syntax", "nesting"],
)
def test_an_app_that_cannot_be_prerendered_gets_the_reason_and_its_line(tmp_path, main, reason):
    with pytest.raises(Problem, match="set prerender = false") as refusal:
        built(tmp_path, IMPORTS + main)
    assert f"cannot prerender: {reason}" in str(refusal.value)
