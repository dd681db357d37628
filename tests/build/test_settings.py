"""[tool.microtick]: js_modules, packages and preload, and how a wrong setting is refused."""

import microtick_bench
import microtick_talk
import pytest
from commands import write
from microtick.build import apps, new_app
from microtick.build.output.export import export
from microtick.build.problems import Problem
from support import Tab, serve

SETTINGS = """\ufeff[tool.microtick]\r
js_modules = ["tiny/upper", "./wid gets.js"]\r
packages = ["../shapes"]\r
preload = ["shapes.square"]\r
"""
MAIN = """
import traceback
from microtick import html, import_js, mount
from shapes import square

upper, widgets = await import_js("tiny/upper"), await import_js("./wid gets.js")
mount("#app", html(t"<p>{upper.default('area')} {square.area(widgets.side)}</p>"))
try:
    square.area(None)
except TypeError:
    report = traceback.format_exc()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("repository")
    new_app.create(root / "app")
    files = {
        "app/pyproject.toml": SETTINGS,
        "app/main.py": MAIN,
        "app/wid gets.js": 'import "tiny/look.css"; export const side = 3;',
        "app/node_modules/tiny/upper.js": "module.exports = (text) => text.toUpperCase();",
        "app/node_modules/tiny/look.css": "p { color: rgb(1, 2, 3) }",
        "shapes/__init__.py": "",
        "shapes/square.py": "import random\ndice = random.Random()\ndef area(side):\n    return side * side\n",
    }
    write(root, files)
    return apps.build(root / "app")


def check(tab):
    assert tab.page.inner_text("#app") == "AREA 9"
    assert tab.page.evaluate("getComputedStyle(app.firstElementChild).color") == "rgb(1, 2, 3)"
    assert "return side * side" in tab.python("report")


def test_in_a_folder_and_a_preloaded_module_has_its_own_dice_on_each_visit(browser, site):
    with serve(site.all_files()) as server, Tab(browser, server.url) as tab:
        check(tab)
        with pytest.raises(Exception, match=r"add it to js_modules.*tiny/upper, \./wid gets\.js"):
            tab.python('import_js("tiny")')
        first = tab.python("square.dice.random()")
        assert tab.reload_from_snapshot()
        assert site.config["imports"] == ["import shapes.square"]
        assert tab.python("square.dice.random()") != first
        check(tab)


def test_in_one_file(browser, site, tmp_path):
    export(site, tmp_path / "app.html")
    with Tab(browser, (tmp_path / "app.html").as_uri(), offline=True) as tab:
        check(tab)


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ("pre_render = true", "pre_render in .* is no setting. The settings are: prerender, "),
        ('prerender = "yes"', "must be true or false"),
        ('js_modules = "chart.js"', "must be a list of names"),
        ('js_modules = ["d3-shape/src"]', "Run `npm install d3-shape` in "),
        ('js_modules = ["./broken.js"]', "broken.js, line 2: "),
        ('js_modules = ["./absent.js"]', r'Could not resolve "\./absent\.js"\)'),
        ('packages = ["tests"]', "is no Python package"),
        ('preload = ["main"]', "main, which is not a module of microtick or of the folders"),
        ('preload = ["a; b"]', "no module name"),
    ],
)
def test_a_wrong_setting_is_refused_with_its_cause(app, setting, reason):
    write(app, {"pyproject.toml": f"[tool.microtick]\n{setting}", "broken.js": "\nlet = = 1"})
    with pytest.raises(Problem, match=reason):
        apps.build(app)


def test_the_talk_and_the_benchmarks_use_no_private_hook_of_the_loader():
    folders = (microtick_talk.FOLDER, microtick_bench.FOLDER)
    files = [
        f for folder in folders for f in folder.rglob("*") if f.suffix in (".py", ".js", ".html")
    ]
    assert len(files) > 100
    hooks = ("microtickHost", "_microtick_host", '"microtick-runtime/')
    assert [f.name for f in files if any(hook in f.read_text("utf-8") for hook in hooks)] == []
