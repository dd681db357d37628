"""Runs the documentation's Python in Chromium, and holds it to what its comments say.

    # prints: 20                                 all of these together are the whole output
    # shows: Hello                               the page's text, after a flush
    # after a click on Add, soon shows: Hello    "soon" waits for async work

A block starts in a new namespace, on a page with `#app` and the `html` block just before it.
"""

import re

import pytest
from support import ROOT

STAR_IMPORT = "from microtick import *"

FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
PRINTS = re.compile(r"# prints: (.*)")
SHOWS = re.compile(r"# (?:after a click on (.+?), )?(soon )?shows: ?(.*)")

RUNNER = """
import functools, io, time
from pyodide.code import eval_code_async

async def shows(clicked, soon, expected):
    if clicked:
        flush()
        controls = js.document.querySelectorAll("button, label")
        [control] = [c for c in controls if c.textContent.strip() == clicked]
        control.click()
    flush()
    deadline = time.monotonic() + (20 if soon else 0)
    while (text := " ".join(js.document.body.innerText.split())) != expected:
        assert time.monotonic() < deadline, f"the page shows {text!r}, not {expected!r}"
        await asyncio.sleep(0.01)

async def run_block(source, markup, prelude):
    js.document.body.innerHTML = markup if 'id="app"' in markup else markup + "<div id=app></div>"
    output = io.StringIO()
    names = {"print": functools.partial(print, file=output), "_shows": shows}
    if "workers." in source:  # only the functions of main.py travel
        globals()["_shows"], names = shows, globals()
    exec(prelude, names)
    await eval_code_async(source, names)
    flush()
    return [output.getvalue().splitlines(), js.document.body.innerText.strip()]
"""


def read(page):
    return (ROOT / page).read_text("utf-8")


def blocks(*pages):
    for page in pages:
        text, markup = read(page), ""
        prelude = STAR_IMPORT if f"`{STAR_IMPORT}`" in text else ""
        for fence in FENCE.finditer(text):
            if fence[1] == "python":
                line = text.count("\n", 0, fence.start()) + 1
                yield pytest.param(fence[2], markup, prelude, id=f"{page}:{line}")
            markup = fence[2] if fence[1] == "html" else ""


def run(tab, source, markup="", prelude=STAR_IMPORT):
    # After a semicolon, a check may share its line with a statement.
    checked = re.sub(
        rf"(?m)(\S?)( *){SHOWS.pattern}",
        lambda m: f"{m[1]}{'; ' if m[1] else m[2]}await _shows{m.groups()[2:]!r}",
        source,
    )
    printed, shown = tab.python(f"await run_block({checked!r}, {markup!r}, {prelude!r})")
    errors = tab.take_errors()
    assert errors == [], errors
    return printed, shown


def check(tab, source, markup, prelude):
    printed, shown = run(tab, source, markup, prelude)
    assert printed == PRINTS.findall(source)
    assert printed or shown or SHOWS.search(source), "it neither prints nor shows anything"
