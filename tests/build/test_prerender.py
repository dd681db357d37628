"""prerender = true: what the build writes, and the moment at which Python takes over."""

import subprocess
import threading
import time

import pytest
from commands import run_pytest, write
from microtick.build import apps, prerender
from microtick.build.output.export import export
from microtick.build.problems import Problem
from microtick.build.runtime import toolchain
from microtick.serve.server import APP_HEADERS, in_background
from playwright.sync_api import TimeoutError, expect
from support import hold_back_python, new_page, serve

PAGE = """<!doctype html><html lang="en"><head><title>App</title></head><body>
<noscript><p>Turn <b>JavaScript</b> on</p></noscript><main id="app"><p data-microtick-status>Loading Python</p></main><pre>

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
    with serve(site.all_files()) as server:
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
        assert page.inner_text("noscript b") == "JavaScript"
        assert page.inner_text("#app > h1") == "HELLO, world"
        assert page.inner_text("#answer") == "loading loading"
        values = [page.input_value(name) for name in ("form input", "textarea", "select")]
        assert values == ["world", "\nfirst", "M"]
        assert page.text_content("pre") == "\nas written"
        assert page.is_checked("[type=checkbox]")
        assert page.inner_text("#box") == "<i>"
        assert "anchor-name: --box" in page.get_attribute("#box", "style")
        assert page.locator("#app script").count() == 0
        with pytest.raises(TimeoutError), page.expect_navigation(timeout=500):
            page.press("form input", "Enter")  # which would put the field in the address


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
    page.keyboard.type("..")
    page.keyboard.press("ArrowLeft")
    page.evaluate("scrollTo(0, 40)")
    places = page.evaluate(PLACES)
    release()
    page.wait_for_function(
        "microtickHost.pyodide.runPython('len(added.value) and text.value[-1] == chr(46)')"
    )
    assert page.evaluate(PLACES) == places
    page.keyboard.type("x")
    assert page.inner_text("h1") == "HELLO, world!?.x."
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
    release = hold_back_python(page, f"{url}#/?rate=5")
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
    with in_background(files, headers) as server, new_page(browser, server.url) as page:
        release = hold_back_python(page, server.url)
        page.click("text=Add one")
        release()
        page.wait_for_selector("text=1 doubled is 2")


def test_each_early_entry_arrives_in_its_order_with_the_values_that_it_had(browser, tmp_path):
    main = """
import asyncio
from microtick import Signal, each, html, mount
title, count, quick, added = Signal(""), Signal(""), Signal(""), Signal([])

rows = Signal([*'ABC'])
def row(name):
    return html(t'<div>{name} <a onclick={(lambda: rows.set([n for n in rows.value if n != name.value]))}>Delete</a></div>')

def add(event):
    event.preventDefault()
    added.value += [f"{count.value}{title.value}"]
    title.value = count.value = ""

async def on_key(event):
    if event.key == "Enter":
        await asyncio.sleep(0)
        added.value += [quick.value]
        quick.value = ""

mount("#app", html(t'''<form onsubmit={add}>
    <input id="title" bind:value={title}><input id="count" bind:value={count}>
    <button disabled={(lambda: not title.value)}>Add</button></form>
    {each(rows, row)}<input id="quick" bind:value={quick} onkeydown={on_key}><output>{(lambda: " ".join(added.value))}</output>'''))
"""
    with serve(built(tmp_path, main).all_files()) as server, new_page(browser, server.url) as page:
        release = hold_back_python(page, server.url)
        page.dblclick("text=Delete")
        page.locator("#title").press_sequentially("milk\n\n")
        page.fill("#count", "6")
        page.fill("#title", "milkshake")
        page.keyboard.type("\neggs")
        page.click("button", force=True)  # which is disabled until Python has the text
        page.locator("#quick").press_sequentially("a\nb\nc")
        release()
        expect(page.locator("output")).to_have_text("milk 6milkshake 6eggs a b")
        assert page.locator("#app div").all_inner_texts() == ["B Delete", "C Delete"]
        page.keyboard.type("d")
        assert [each.input_value() for each in page.locator("input").all()] == ["", "", "cd"]


BOUND_PAGE = """<!doctype html><html lang="en"><title>App</title><main id="app">
<p id="count">?</p><button id="add">Add</button> <time>today</time>
<form><input id="name" name="name"></form><p id="greeted"></p></main></html>"""
BOUND_MAIN = """
import datetime
from microtick import Signal, bind, listen
count, name, greeted = Signal(0), Signal("world"), Signal("")
bind("#count", count)
bind("#name", name, "value", events="input")
bind("#greeted", greeted)
bind("time", Signal(str(datetime.date.today())))
listen("#add", "click", lambda: count.set(count.value + 1))
listen("form", "submit", lambda event: (event.preventDefault(), greeted.set(greeted.value + name.value)))
"""
BOUND_TESTS = """
import js, pytest
from microtick import flush

@pytest.mark.parametrize("clicks", [1, 2, 3])
def test_it(clicks):
    import main
    assert js.document.querySelector("#count").textContent == str(clicks - 1)
    js.document.querySelector("#add").click()
    flush()
    assert js.document.querySelector("#count").textContent == str(clicks)
    js.document.querySelector("#add").remove()
"""


def test_an_app_that_only_binds_shows_its_first_values_and_loses_no_input(browser, tmp_path):
    site = built(tmp_path, BOUND_MAIN, BOUND_PAGE)
    files = site.all_files()
    files["plain.html"] = apps.build(tmp_path, prerendering=False).all_files()["index.html"]
    with serve(files) as server, new_page(browser, server.url) as page:
        release = hold_back_python(page, server.url)
        assert [page.inner_text("#count"), page.inner_text("time")] == ["0", "today"]
        assert page.input_value("#name") == "world"
        page.click("#add")
        page.locator("#name").select_text()
        page.keyboard.type("Ada\n2\n3")
        release()
        expect(page.locator("#greeted")).to_have_text("AdaAda2")
        expect(page.locator("#name")).to_have_value("Ada23")
        assert (page.inner_text("#count"), page.url) == ("1", server.url)

        release = hold_back_python(page, f"{server.url}plain.html")
        page.fill("#name", "Di")
        page.click("#count")
        release()
        page.press("#name", "Enter")
        expect(page.locator("#greeted")).to_have_text("Di")


def test_each_component_test_finds_the_elements_that_main_has_bound(tmp_path):
    write(
        tmp_path,
        {"index.html": BOUND_PAGE, "main.py": BOUND_MAIN, "browser_test_it.py": BOUND_TESTS},
    )
    assert "3 passed" in (output := run_pytest(tmp_path)), output


def test_what_differs_between_visits_is_not_published(tmp_path, capsys):
    main = """
import datetime, js, random, secrets
from microtick import html, mount
now, coin = datetime.datetime.now(), random.choice(["heads", "tails"])
random.seed(1)
mount("#app", html(t'''<h1>Same</h1><p>{now.year}</p><p>{now.hour < 12}</p><p>{now.weekday() < 5}</p>
<p>{coin}</p><p>{js.Date.new().getFullYear()}</p><p>{js.navigator.language}</p><p>{js.innerWidth}</p><p>{js.location.search or 0}</p><b>{random.randrange(99)}</b>
<a class="home" href={js.location.origin}>Home</a><input name="token" value={secrets.token_hex()}>
<ul>{[html(t"<li>day</li>")] * now.day}</ul>'''))
"""
    view = built(tmp_path, main).page.partition('</p>">')[2].partition("</main>")[0]
    assert view.replace("\n", "") == (
        f"<h1>Same</h1>{'<p>…</p>' * 8}<b>17</b>"
        '<a class="home">Home</a><input name="token"><ul></ul>'
    )
    assert "differ between visits, so they show when Python has started: <p> \"20" in capsys.readouterr().err  # fmt: skip


IMPORTS = "import js\nfrom microtick import html, mount\n"


def test_an_error_of_the_apps_own_fails_the_build_with_its_line(tmp_path):
    files = {".gitignore": "keys.json", "keys.json": "{}"}
    with pytest.raises(Problem, match=r"main\.py, line 3: FileNotFoundError.*`include`"):
        built(tmp_path, IMPORTS + "open('keys.json')", **files)


@pytest.mark.parametrize(
    ("main", "reason"),
    [
        (
            'def draw(canvas):\n    canvas.getContext("2d").fillRect(0, 0, 1, 1)\nmount("#app", html(t"<canvas ref={draw}></canvas>"))',
            "main.py, line 4: AttributeError",
        ),
        ('\nawait js.fetch("/api/user")', "main.py, line 4: main.py waits for /api/user"),
        ("while True: pass", "main.py, line 3: main.py does not come to its end"),
        (
            'inner = html(t"<div></div>")\nmount("#app", html(t"<p>{inner}</p>"))',
            "index.html, line 2: the view in this <main> has <div> inside <p>",
        ),
    ],
    ids=["canvas", "network", "endless", "nesting"],
)
def test_other_trouble_costs_only_the_view(tmp_path, main, reason, capsys, monkeypatch):
    monkeypatch.setitem(prerender.LIMITS_MS, "idleAfterRequest", 200)
    monkeypatch.setitem(prerender.LIMITS_MS, "cpu", 3000 if "while" in main else 60_000)
    monkeypatch.setattr(prerender, "_visit", once(prerender._visit))
    site = built(tmp_path, IMPORTS + main)
    assert (site.page, site.is_prerendered) == (PAGE, False)
    assert f"shows when Python has started: {reason}" in capsys.readouterr().err


def once(visit):
    """One Node for both visits."""
    lock, results = threading.Lock(), []

    def shared(*arguments):
        with lock:
            results[:] = results or [visit(*arguments)]
        return results[0]

    return shared


def test_a_node_that_is_killed_costs_only_this_builds_view(tmp_path, monkeypatch):
    main = f"{IMPORTS}mount('#app', html(t'<p>{tmp_path.parent.name} {time.time()}</p>'))"
    write(tmp_path, {"index.html": PAGE, "main.py": main})
    apps.build(tmp_path)  # which fills the cache with all else
    with monkeypatch.context() as patch:
        patch.setattr(
            subprocess, "run", lambda command, **_: subprocess.CompletedProcess(command, -9)
        )
        assert not built(tmp_path, main).is_prerendered
    assert built(tmp_path, main).is_prerendered
