"""`microtick build`: one app with everything in it, as a folder and as one file."""

import gzip
import shutil
import unicodedata

import pytest
from commands import depend_on, make_wheel, microtick, plain_server, read, write
from microtick.build import apps
from microtick.build.archives import unpack
from microtick.build.problems import Problem
from support import Tab, published

BOM = "\ufeff"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'
COLOURS = """h1 { color: rgb(1, 2, 3); background: url("../images/l'été.svg") }"""
PAGE = """<!doctype html>
<html lang="fr"><head><title>Été</title><link rel="stylesheet" href="styles/main sheet.css"></head>
<body><img id="static" src="images/l'été.svg" alt=""><main id="app"></main>
<script src="classic.js"></script></body></html>"""
MAIN = '''import asyncio, json
from pathlib import Path

import greeting, js
from microtick import Signal, html, loop, mount
from pyodide.http import pyfetch
from views.café import title

count = Signal(0)
opened = json.loads(Path("data/my words.json").read_text("utf-8"))
fetched = await (await pyfetch("data/my words.json")).json()
spaces = """
 \x20
"""

def add():
    count.value += 1

def fail():
    raise KeyError("déjà")

picture = "images/l'été.svg"
mount("#app", lambda: html(t"""<h1>{title()} {greeting.text} {opened[0]} {fetched[1]}</h1>
    <button id="add" onclick={add} style="width: {70}px">{count}</button><button id="fail" style="width: 80px" onclick={fail}>fail</button>
    <img id="dynamic" src={picture} alt="">"""))
asyncio.create_task(asyncio.Event().wait())
'''
PRIVATE = {
    ".env": "SECRET",
    ".git/config": "SECRET",
    "data/.hidden.json": "SECRET",
    "env/pyvenv.cfg": "SECRET",
    "env/lib/package.py": "SECRET",
    "node_modules/package/index.js": "SECRET",
    "__pycache__/main.pyc": "SECRET",
}


@pytest.fixture(scope="module")
def no_index(tmp_path_factory):
    """A package index that has nothing."""
    with plain_server(tmp_path_factory.mktemp("index")) as url:
        yield url


@pytest.fixture(scope="module")
def built(tmp_path_factory, no_index):
    root = tmp_path_factory.mktemp("built")
    app = root / "mon café"
    write(
        app,
        PRIVATE
        | {
            "index.html": BOM + PAGE.replace("\n", "\r\n"),
            "main.py": BOM + MAIN.replace("\n", "\r\n"),
            "views/__init__.py": "",
            unicodedata.normalize("NFD", "views/café.py"): "title = lambda: 'Été'".encode("utf-16"),
            "data/my words.json": '["ouvert", "reçu"]',
            "images/l'été.svg": PICTURE,
            "styles/main sheet.css": '@import "colours.css";',
            "styles/colours.css": COLOURS,
            "classic.js": "globalThis.classic = 'é'",
        },
    )
    make_wheel(app / "my wheels", "greeting", "from words import text", ["words", "microtick"])
    make_wheel(app / "my wheels", "words", "text = 'bonjour'")
    wheels = [f"{name} @ my wheels/{name}-1.0-py3-none-any.whl" for name in ("greeting", "words")]
    depend_on(app, "microtick", *wheels)
    for out in (
        app / "dist",
        app / "app.html",
        root / "www/sub path/é",
        root / "usb/mon café.html",
    ):
        done = microtick("build", app, "--out", out, PIP_INDEX_URL=no_index)
        assert done.returncode == 0, done.stderr
    shutil.rmtree(app)
    return root


def try_out(tab):
    page = tab.page
    assert page.title() == "Été"
    assert page.inner_text("h1") == "Été bonjour ouvert reçu"
    assert [page.locator(f"#{id}").bounding_box()["width"] for id in ("add", "fail")] == [70, 80]
    page.click("#add")
    assert page.inner_text("#add") == "1"
    for name in ("static", "dynamic"):
        page.locator(f"#{name}").evaluate(
            "(img) => img.naturalWidth || new Promise((done) => { img.onload = () => done(); })"
        )
        assert page.locator(f"#{name}").evaluate("(img) => img.naturalWidth") == 7
    assert page.evaluate("getComputedStyle(document.querySelector('h1')).color") == "rgb(1, 2, 3)"
    assert page.evaluate("classic") == "é"
    assert tab.python("spaces") == "\n  \n"
    assert tab.python("import sys; 'micropip' in sys.modules") is False
    assert tab.take_errors() == []
    page.click("#fail")
    [error] = tab.take_errors()
    assert 'main.py", line 20, in fail\n    raise KeyError("déjà")' in error


def test_a_folder_runs_from_a_sub_path_under_a_strict_policy(browser, built):
    policy = {"Content-Security-Policy": "default-src 'self' 'wasm-unsafe-eval'"}
    watch = "violations = []; onsecuritypolicyviolation = (e) => violations.push(e.blockedURI)"
    with (
        plain_server(built / "www", policy) as url,
        Tab(browser, f"{url}sub path/é", prepare=lambda page: page.add_init_script(watch)) as tab,
    ):
        try_out(tab)
        assert tab.page.evaluate("violations") == []
        assert all(request.startswith(f"{url}sub%20path/") for request in tab.requests)


def test_one_file_runs_from_the_disk_with_no_network(browser, built):
    file = built / "usb/mon café.html"
    assert file.stat().st_size < 15_000_000
    with Tab(browser, file.as_uri(), offline=True) as tab:
        try_out(tab)
        background = tab.page.evaluate("getComputedStyle(document.querySelector('h1')).background")
        assert "data:image/svg+xml" in background
        assert all(request.startswith(("file:", "blob:", "data:")) for request in tab.requests)


def test_a_folder_opened_from_the_disk_says_that_it_needs_a_server(browser, built):
    with Tab(browser, (built / "www/sub path/é/index.html").as_uri(), state="failed") as tab:
        assert "needs a web server" in tab.page.inner_text("body")


def test_only_the_app_is_bundled(built):
    files = read(built / "www/sub path/é")
    assert {name for name in files if not name.startswith("microtick-runtime/")} == {
        *(".microtick-export.json", ".nojekyll", "index.html", "classic.js", "data/my words.json"),
        *("images/l'été.svg", "styles/main sheet.css", "styles/colours.css"),
    }
    assert set(unpack(gzip.decompress(files[published(files, "app.zip")]))) == {
        *("main.py", "views/__init__.py", "views/café.py", "data/my words.json")
    }
    installed = {
        name.split("/")[0]
        for name in unpack(gzip.decompress(files[published(files, "dependencies.zip")]))
    }
    assert installed == {"greeting.py", "words.py", "greeting-1.0.dist-info", "words-1.0.dist-info"}
    parts = {
        name.split("/")[1]
        for name in unpack(gzip.decompress(files[published(files, "microtick.zip")]))
    }
    assert parts == {
        "__init__.pyc",
        "reactive",
        "startup",
        "bridge",
        "loop",
        "dom",
        "extras",
        "router",
        "storage",
        "workers",
    }


def test_a_link_is_followed_only_to_a_file_of_the_app(app):
    write(app, {"../outside/secret.txt": "SECRET", ".env": "SECRET"})
    targets = {"a": "../outside/secret.txt", "b": "../outside", "c": ".env", "d": "d", "e": "gone"}
    for name, target in (targets | {"kept.css": "style.css"}).items():
        (app / name).symlink_to(target)
    files = apps.build(app).files
    assert {n for n in files if not n.startswith("microtick-runtime/")} == {"style.css", "kept.css"}


def test_a_file_that_cannot_be_used_is_named(app):
    write(app, {"index.html": b"<p>\n\xe9"})
    with pytest.raises(Problem, match=r"index\.html is not UTF-8 at line 2"):
        apps.build(app)
