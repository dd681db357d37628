"""The guides and the reference: their examples run, and they list what exists."""

import inspect
import re

import microtick
import pytest
from doc_examples import RUNNER, blocks, check, read, run
from microtick import router, testing
from support import ROOT

GUIDES = ["getting-started", "signals", "templates", "larger-apps", "reference", "architecture"]
PAGES = ["README.md", *(f"docs/{name}.md" for name in GUIDES)]


@pytest.fixture(scope="module")
def reader(library_tab):
    library_tab.python(RUNNER)
    return library_tab


@pytest.mark.parametrize(("source", "markup", "prelude"), list(blocks(*PAGES)))
def test_an_example_does_what_it_says(reader, source, markup, prelude):
    check(reader, source, markup, prelude)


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
    for module in (router, microtick.loop, testing):
        section = re.split(rf"## (?:microtick\.)?{module.__name__.partition('.')[2]}\n", text)[1]
        listed = re.findall(
            r"`(?:await |with |async for \w+ in )?(\w+)", section.partition("\n## ")[0]
        )
        assert set(module.__all__) - set(listed) == set()
    for name in (
        "on_cleanup",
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


@pytest.mark.parametrize("page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]), ids=lambda page: page.name)  # fmt: skip
def test_each_link_leads_to_a_file_and_a_heading(page):
    for path, fragment in re.findall(r"\]\((?!http|figure:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / (path or page.name)
        assert target.exists()
        if fragment:
            headings = re.findall(r"(?m)^#+ (.*)", read(target).lower())
            assert fragment in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", ["docs/architecture.md", "CONTRIBUTING.md"])
def test_the_guides_to_the_code_name_files_that_exist(page):
    paths = re.findall(r"`(\w+/[\w/.-]*)`", read(page))
    assert len(paths) > 25
    places = ["", "app", "app/microtick", "app/microtick_talk"]
    assert [p for p in paths if not any((ROOT / place / p).exists() for place in places)] == []
