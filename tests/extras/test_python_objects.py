"""numpy's values, and what `display` shows, with the real numpy, plotly and tabulate."""

import pytest
from commands import write
from microtick.build import apps
from playwright.sync_api import expect
from support import Tab, inside_files, serve, show

SETTINGS = """[project]
name = "objects"
version = "1"
dependencies = ["numpy==2.6.0rc1", "plotly==7.3.0", "tabulate==0.10.0"]
[tool.microtick]
prerender = true
"""
MAIN = """import js, numpy as np
from microtick import *
from tabulate import tabulate

n = Signal(np.int64(3))
table = display(lambda: tabulate([[n.value]], tablefmt="html"))
rows = windowed(np.arange(50, 99), lambda n: html(t"<p>{n}</p>"), estimated_height=20, follow=True)
script = display(raw("<script>1</script>"))
listen(js.BroadcastChannel.new("as a socket"), "message", print)
rate = router.query_param("rate", 5)
mount("#first", html(t"<b>{throttled(n)} {debounced(n)} {throttled(n, 9)} {rate}</b>{table}{rows}{script}"))
"""
PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=="


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("objects")
    page = '<!doctype html><div id="app"></div><div id="first" hidden></div>'
    write(folder, {"index.html": page, "main.py": MAIN, "pyproject.toml": SETTINGS})
    write(folder, {"inside/harness.py": inside_files()["inside/harness.py"].decode()})
    return apps.build(folder, warnings=True).all_files()


@pytest.fixture(scope="module")
def _objects(browser, site):
    with serve(site) as server, Tab(browser, server.url) as tab:
        yield tab


@pytest.fixture
def tab(_objects):
    yield _objects
    _objects.python("from inside import harness; harness.clean_up()")
    assert (_objects.take_errors(), _objects.warnings) == ([], [])


def test_all_of_it_is_prerendered(site):
    page = site["index.html"].decode()
    assert all(text in page for text in ("<b>3 3 3 5</b>", ">3</td>", ">50</p>")), page


HOLES = """<input id=field disabled={x} title={x} aria-busy={x} draggable={x} .hidden={x} .own={x}
    .nested={({"a": [x]})} class={({"on": x})} style={({"opacity": x})} webkitdirectory={x}>
    <p class={[x]}>{x}</p><input type=checkbox checked={x}><x-y flag={x} .own={x} />"""
STATE = "[app.innerHTML, field.hidden, typeof field.own, field.own, field.nested, app.querySelector('x-y').own]"


@pytest.mark.parametrize("value", ["np.False_", "np.True_", "np.int8(0)", "np.uint64(7)", "np.float32(.5)", "np.float64(0)", "np.str_('a')"])  # fmt: skip
def test_numpys_values_act_as_pythons_own(tab, value):
    states = []
    for x in (f"{value}.item()", value, f"Signal({value})"):
        markup = HOLES.replace('"a": [x]', f'"a": [{value}]') if "Signal" in x else HOLES
        show(tab, f"x = {x}", markup)
        states.append(tab.page.evaluate(STATE))
    assert states[1:] == [states[0]] * 2


def test_numpys_numbers_are_compared_passed_and_stored_as_pythons_own(tab):
    setup = """
        x, runs, calls = Signal(np.int64(1)), [], []
        Effect(lambda: runs.append(str(x.value)))
        for x.value in (np.int64(1), np.float32("nan"), np.float32("nan"), np.True_, np.True_, np.arange(2), np.arange(2)):
            flush()
        stored("numpy", 0).value = [np.int32(4), np.True_]
        ref = lambda p: p.toggleAttribute("title", np.False_)"""
    show(tab, setup, "<p title=a ref={ref}></p>")
    assert tab.python("runs") == ["1", "nan", "True", "[0 1]", "[0 1]"]
    assert tab.page.inner_html("#app") == "<p></p>"
    assert tab.page.evaluate("JSON.parse(localStorage.numpy).value") == [4, True]


def test_each_goes_over_an_array(tab):
    setup = "grid = Signal(np.arange(4).reshape(2, 2)); row = lambda item: lambda: f'{item.value} '"
    show(tab, setup, "{each(np.arange(3), row)}{each(grid, row, key=lambda line: line[0])}")
    assert tab.page.inner_text("#app") == "0 1 2 [0 1] [2 3]"
    tab.python("grid.value = np.array([[2, 9], [5, 6]])")
    assert tab.page.inner_text("#app") == "0 1 2 [2 9] [5 6]"


OBJECTS = f"""
    import base64
    png = base64.b64decode("{PNG}")
    def having(**methods):
        return type("Thing", (), {{"__str__": lambda _: "a <thing>", **methods}})()
    thing = Signal(None)"""


@pytest.mark.parametrize(
    ("value", "selector"),
    [
        ("having(_repr_html_=lambda _: '<i>rich</i>', __call__=lambda _: 1 / 0)", "i"),
        ("tabulate([['<u>']], tablefmt='html')", "td:text-is('<u>')"),
        ("having(_repr_html_=lambda _: None, _repr_png_=lambda _: (png, {}))", "img"),
        ("having(_repr_svg_=lambda _: '<svg width=\"9\" height=\"9\"><text>é</text></svg>')", "img"),
        (f"having(_repr_mimebundle_=lambda _, include, exclude: ({{'image/png': '{PNG}'}}, {{}}))", "img"),
        ("having(savefig=lambda _, file, **how: file.write(png), _repr_html_=lambda _: 1 / 0)", "img"),
        ("having()", "pre:text-is('a <thing>')"),
        ("np.eye(2)", "pre:has-text('[0. 1.]')"),
    ],
)  # fmt: skip
def test_an_object_shows_its_richest_form_fixed_or_live(tab, value, selector):
    show(tab, OBJECTS, f"{{display({value})}}{{display(thing)}}")
    tab.python(f"thing.value = {value}")
    assert tab.page.locator(f"#app {selector}").count() == 2
    tab.page.evaluate("Promise.all([...app.querySelectorAll('img')].map((img) => img.decode()))")


def test_text_stays_text_and_a_failure_is_reported(tab):
    rich = "having(_repr_html_=lambda _: '<i>rich</i>')"
    show(tab, OBJECTS, f"{{display('<i>')}} {{{rich}}} {{display(thing)}}")
    assert tab.page.inner_text("#app") == "<i> a <thing>"
    tab.python("thing.value = having(_repr_html_=lambda _: 3)")
    assert "Thing gave display 3 as text/html" in tab.take_errors()[0]
    tab.python("thing.value = having(_repr_png_=lambda _: b'junk')")
    tab.page.wait_for_selector("img[alt^='This image cannot be shown']")


def test_plotly_draws_or_says_why_it_cannot(tab):
    setup = "import plotly.graph_objects as go; figure = go.Figure(go.Bar(y=np.array([3, 1, 2])))"
    tab.page.route("https://cdn.plot.ly/**", lambda route: route.abort())
    show(tab, setup, "{display(figure)}")
    expect(tab.page.locator("#app [role=alert]")).to_contain_text("https://cdn.plot.ly/")
    assert all("Plotly is not defined" in error for error in tab.take_errors())

    script = tab.python("__import__('plotly.offline').offline.get_plotlyjs()")
    headers = {"Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript; charset=utf-8"}
    tab.page.route("https://cdn.plot.ly/**", lambda route: route.fulfill(body=script, headers=headers))  # fmt: skip
    show(tab, "", "{display(figure)}")
    bars = tab.page.frame_locator("#app iframe").locator(".bars .point")
    expect(bars).to_have_count(3)
    tab.page.wait_for_function("app.offsetHeight >= 450")
    tab.page.evaluate("document.body.append(app)")  # which reloads a frame
    expect(bars).to_have_count(3)
    assert tab.page.locator("#app [role=alert]").count() == 0


def test_a_policy_that_blocks_scripts_is_named(browser, site):
    policy = "<meta http-equiv=Content-Security-Policy content=\"default-src 'self' 'wasm-unsafe-eval'\">"
    page = site["index.html"].decode().replace("<head>", f"<head>{policy}", 1)
    assert policy in page
    with serve(site | {"index.html": page.encode()}) as server, Tab(browser, server.url) as tab:
        expect(tab.page.locator("#first [role=alert]")).to_contain_text("Content-Security-Policy")
