"""What happens in the page and in the terminal of `serve` while an app is edited."""

import threading
import time
from types import SimpleNamespace

import pytest
from commands import plain_server, serving, write
from microtick.build import apps, new_app
from playwright.sync_api import expect
from support import Tab

MAIN = """import asyncio, sys, warnings
from microtick import *

name, greeting, agreed, size = Signal(""), Signal("Hello"), Signal(False), Signal("S")

def speak():
    print("é \\x1b[2J\\r\\x9b\\u202e")
    warnings.warn("careful")
    print("aside", file=sys.stderr)
    f"{name}" == name
    raise ValueError("wrong")

def stop():
    secret = 6 * 7
    breakpoint()
    name.value = "went on"

async def late():
    await asyncio.sleep(0.2)
    return html(t"<textarea></textarea><div class=box><p></p></div><footer></footer>")

mount("#app", html(t'''<h1>{greeting} {name} {agreed} {size}</h1>
    <label>Name <input bind:value={name}></label> <label>Greeting <input bind:value={greeting}></label>
    <input type=checkbox bind:checked={agreed}> <input type=password>
    <select bind:value={size}><option>S<option>L</select>
    <button onclick={speak}>Speak</button> <button onclick={stop}>Stop</button> {Resource(late)}'''))
"""
STYLE = """@import "more.css";
.box { height: 50px; overflow: auto } .box p, footer { height: 3000px }"""
FILES = {
    "main.py": MAIN,
    "style.css": STYLE,
    "more.css": "",
    "notes.md": "",
    "fetched.txt": "",
    "later.py": "word = 'old'",
    "jobs.py": "\nprint('from a worker')\nbreakpoint()",
}


@pytest.fixture(scope="module")
def _served(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("edited") / "app"
    new_app.create(folder)
    write(folder, FILES)
    lines = []
    with serving("serve", folder, "--port", 0) as (process, url):
        for pipe in (process.stdout, process.stderr):
            threading.Thread(target=lambda p=pipe: lines.extend(p), daemon=True).start()
        with Tab(browser, url) as tab:
            yield SimpleNamespace(folder=folder, url=url, tab=tab, page=tab.page, lines=lines)


@pytest.fixture
def served(_served):
    _served.lines.clear()
    _served.page.evaluate("window.same = true")
    return _served


def shown(served, text):
    """The terminal's text, once it holds `text`. The app's folder is written as APP."""
    deadline = time.monotonic() + 20
    while text not in (
        all := "".join(served.lines).replace(str(served.folder), "APP").replace("APP\\", "APP/")
    ):
        assert time.monotonic() < deadline, all
        served.page.wait_for_timeout(20)
    return all


def reloaded(served, state="ready"):
    served.page.wait_for_function("!window.same")
    served.tab.wait_until(state)
    served.page.evaluate("window.same = true")


def restyle(served, name, number, before=""):
    """Since this waits for the new style, the page has then seen all earlier changes."""
    write(served.folder, {name: f"{before} h1 {{ --{name[:-4]}: {number} }}"})
    expect(served.page.locator("h1")).to_have_css(f"--{name[:-4]}", str(number))
    assert served.page.evaluate("window.same")


def test_a_style_sheet_is_swapped_in_and_so_is_one_that_it_imports(served):
    restyle(served, "style.css", 1, STYLE)
    restyle(served, "more.css", 2)
    expect(served.page.locator("link[rel=stylesheet]")).to_have_count(1)


def test_a_file_causes_a_reload_only_once_the_page_has_read_it(served):
    unread = {"notes.md": "1", "fetched.txt": "1", "later.py": "word = 'new'", "api.db": "1"}
    write(served.folder, unread)
    restyle(served, "more.css", 3)
    served.tab.python("import later")
    reloaded(served)
    assert served.tab.python("import later; later.word") == "new"

    write(served.folder, {"notes.md": "22"})
    restyle(served, "more.css", 5)
    served.page.evaluate("fetch('fetched.txt').then((response) => response.text())")
    write(served.folder, {"fetched.txt": "22"})
    reloaded(served)


def test_forms_and_scroll_outlast_edits_even_one_that_fails(served):
    page = served.page
    page.get_by_label("Name").fill("Zoé")
    page.check("[type=checkbox]")
    page.select_option("select", "L")
    page.fill("textarea", "a\nb")
    page.fill("[type=password]", "secret")
    scroll = "[scrollY, document.querySelector('.box')?.scrollTop].join()"
    page.evaluate("scrollTo(0, 700), document.querySelector('.box').scrollTop = 90")

    write(served.folder, {"main.py": "\n1 / 0"})
    reloaded(served, "failed")
    assert 'File "APP/main.py", line 2' in shown(served, "ZeroDivisionError")
    assert "secret" not in page.evaluate("JSON.stringify(sessionStorage)")

    edited = MAIN.replace("Hello", "Salut").replace("</h1>", "</h1><input class=new>")
    write(served.folder, {"main.py": edited})
    reloaded(served)
    expect(page.locator("h1")).to_have_text("Salut Zoé True L")
    expect(page.locator("textarea")).to_have_value("a\nb")
    assert page.input_value(".new") == ""
    page.wait_for_function(f"{scroll} === '700,90'")


def test_prints_warnings_and_tracebacks_reach_the_terminal_as_plain_text(served):
    served.page.click("text=Speak")
    shown(served, "APP/main.py:7: é \\x1b[2J\\r\\x9b\\u202e\n")
    text = shown(served, "ValueError: wrong")
    assert "APP/main.py:8: UserWarning: careful\n" in text
    assert "APP/main.py:9: aside\n" in text
    assert "APP/main.py:10: Warning: " in text
    assert 'File "APP/main.py", line 11, in speak' in text
    handled = "import traceback\ntry: {}[1]\nexcept KeyError: traceback.print_exc()"
    served.tab.python(f"exec(compile({handled!r}, '/app/other.py', 'exec'))")
    shown(served, "\nKeyError: 1\n")
    served.page.click("#microtick-error button")


def test_a_worker_prints_there_too_and_cannot_be_stopped(served):
    served.tab.python("await workers.run(exec, 'import jobs', {})")
    shown(served, "APP/jobs.py:2: from a worker\n")
    shown(served, "APP/jobs.py:3: breakpoint() cannot stop a worker")
    write(served.folder, {"jobs.py": ""})  # which only the worker may have read
    reloaded(served)


def test_only_its_own_page_writes_to_the_terminal(served):
    def post(data, **headers):
        address = f"{served.url}microtick-runtime/terminal"
        return served.page.request.post(address, data=data, headers=headers).status

    own = served.url.rstrip("/")
    for headers in ({}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}):
        assert post([["stdout", "foreign"]], **headers) == 403
    assert [post(data, Origin=own) for data in ({"a": 1}, [["stdin", "x"]])] == [400, 400]
    assert post([["stdout", "own"]], Origin=own) == 204
    assert "foreign" not in shown(served, "own\n")


def test_a_breakpoint_asks_for_pdbs_commands_and_cancel_continues(served):
    questions = []

    def answer(dialog):
        questions.append(dialog.message)
        dialog.accept("p secret") if len(questions) == 1 else dialog.dismiss()

    served.page.on("dialog", answer)
    served.page.click("text=Stop")
    expect(served.page.locator("h1")).to_contain_text("went on")
    assert "main.py(15)stop()" in questions[0]
    assert questions[1].endswith("42\n(Pdb) ")


def test_a_new_proxy_setting_applies_at_once(served, tmp_path):
    write(tmp_path, {"api/rows.json": "[1]"})
    with plain_server(tmp_path) as api:
        write(
            served.folder, {"pyproject.toml": f'[tool.microtick]\nproxy = {{ "/api" = "{api}" }}'}
        )
        restyle(served, "more.css", 6)
        fetch = "import pyodide.http; await (await pyodide.http.pyfetch('/api/rows.json')).json()"
        assert served.tab.python(fetch) == [1]


def test_a_built_app_holds_none_of_this(served):
    site = apps.build(served.folder, prerendering=False)
    assert "version" not in site.config
    marks = (b"microtick.serve.page", b"take_breakpoints")
    script = served.page.request.get(f"{served.url}microtick-runtime/serve.js").body()
    assert all(mark in script for mark in marks)
    assert [path for path, data in site.files.items() if any(m in data for m in marks)] == []
