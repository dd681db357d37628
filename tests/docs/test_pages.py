"""Runs the documentation's Python in Chromium, and holds it to what its comments say.

    # prints: 20                                 all of these together are the whole output
    # shows: Hello                               the page's text, after a flush
    # after a click on Add, soon shows: Hello    "soon" waits for async work

A block starts in a new namespace, on a page with `#app` and the `html` block just before it.
"""

import inspect
import re

import microtick
import pytest
from support import ROOT

GUIDES = ["getting-started", "signals", "templates", "larger-apps", "reference", "architecture"]
PAGES = ["README.md", *(f"docs/{name}.md" for name in GUIDES)]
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
    exec(prelude, names)
    await eval_code_async(source, names)
    flush()
    return [output.getvalue().splitlines(), js.document.body.innerText.strip()]
"""


def read(page):
    return (ROOT / page).read_text("utf-8")


def blocks():
    for page in PAGES:
        text, markup = read(page), ""
        prelude = STAR_IMPORT if f"`{STAR_IMPORT}`" in text else ""
        for fence in FENCE.finditer(text):
            if fence[1] == "python":
                line = text.count("\n", 0, fence.start()) + 1
                yield pytest.param(fence[2], markup, prelude, id=f"{page}:{line}")
            markup = fence[2] if fence[1] == "html" else ""


@pytest.fixture(scope="module")
def reader(library_tab):
    library_tab.python(RUNNER)
    return library_tab


def run(tab, source, markup="", prelude=STAR_IMPORT):
    # After a semicolon, a check may share its line with a statement.
    checked = re.sub(
        rf"(?m)(\S?)( *){SHOWS.pattern}",
        lambda m: f"{m[1]}{'; ' if m[1] else m[2]}await _shows{m.groups()[2:]!r}",
        source,
    )
    printed, shown = tab.python(f"await run_block({checked!r}, {markup!r}, {prelude!r})")
    assert tab.take_errors() == []
    return printed, shown


@pytest.mark.parametrize(("source", "markup", "prelude"), list(blocks()))
def test_an_example_does_what_it_says(reader, source, markup, prelude):
    printed, shown = run(reader, source, markup, prelude)
    assert printed == PRINTS.findall(source)
    assert printed or shown or SHOWS.search(source), "it neither prints nor shows anything"


def test_a_wrong_example_would_fail(reader):
    with pytest.raises(Exception, match="shows '1', not '2'"):
        run(reader, "bind('#app', Signal(1))  # shows: 2")


def test_the_one_line_recipes_work(reader):
    table = read("docs/templates.md").partition("### Coming from")[2]
    recipes = dict(re.findall(r"^\| (.+) \| `(.+)` \|$", table, re.M))
    typed = "field.value = 'Bo'; field.dispatchEvent(js.Event.new('change'))"
    outcomes = {
        "choose the property": ("print(field.title)", "Ada"),
        "render the value": ("print(field.textContent)", "ADA"),
        "bind both ways, on chosen events": (f"{typed}; print(name.value)", "Bo"),
        "get the new and the old value": ("name.value = 'Bo'", "Bo Ada"),
        "notify on equal writes too": ("name.subscribe(lambda *_: print(1)); name.value = ''", "1"),
        "attach to an element": ("name.value = 'Bo'; flush(); print(field.textContent)", "Bo"),
        "detach from it": ("name.value = 'Bo'; flush(); print(field.alt)", "Ada"),
        "take the first value from the element": ("print(name.value)", "first"),
        "copy to a second element": ("print(copy.textContent)", "Ada"),
        "compute from other signals": ("print(copy.textContent)", "3"),
    }
    assert recipes.keys() == outcomes.keys()
    setup = (
        "import js; field, copy, _ = js.document.body.children\n"
        "name = Signal('Ada'); binding = bind(field, name, 'alt')"
    )
    markup = "<input id=name value=first><p id=copy></p>"
    for purpose, (then, expected) in outcomes.items():
        assert run(reader, f"{setup}\n{recipes[purpose]}\n{then}", markup)[0] == [expected], purpose


def test_the_reference_has_every_public_name_with_its_parameters():
    text = read("docs/reference.md")
    assert sorted(re.findall(r"^## (\w+)$", text, re.M)) == sorted(microtick.__all__)
    for name in (
        "Signal",
        "Computed",
        "Effect",
        "Resource",
        "html",
        "raw",
        "each",
        "mount",
        *("bind", "boundary", "download", "import_js", "listen", "stored", "windowed", "Context"),
    ):
        [written] = re.findall(rf"^`{name}\((.*)\)`$", text, re.M)
        parameters = list(inspect.signature(getattr(microtick, name)).parameters)
        assert re.findall(r"(?:^|, )\*?(\w+)", written) == parameters


def test_the_architecture_names_files_that_exist():
    paths = re.findall(r"`(\w+/[\w/.-]*)`", read("docs/architecture.md"))
    assert len(paths) > 40
    places = ["", "app/microtick", "app/microtick/dom", "app/microtick_talk"]
    assert [p for p in paths if not any((ROOT / place / p).exists() for place in places)] == []
