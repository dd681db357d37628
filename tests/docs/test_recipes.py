"""The recipes, in a built app whose server also has a small API."""

import threading
from itertools import count

import pytest
from commands import write
from doc_examples import FENCE, RUNNER, blocks, check, read
from microtick.build import apps
from microtick.build.media_types import media_type
from support import Tab
from werkzeug import Request, Response
from werkzeug.serving import make_server

API, *EXAMPLES = blocks("docs/recipes.md")
SETTINGS = """
[project]
name = "recipes"
version = "1"
dependencies = ["httpx2==2.18.2"]

[tool.microtick]
js_modules = ["chart.js/auto"]
"""
_lists = count()


def answer(request):
    if request.path == "/api/files":
        return Response(f"Got {len(request.files['file'].read())} bytes")
    if request.headers.get("Authorization") != "Bearer secret":
        return Response("Who are you?", 401)
    if request.method == "GET":
        if "Content-Type" in request.headers and next(_lists) % 2 == 0:  # so api.py must retry
            return Response("Busy", 503)
        return Response('[{"id": 1, "title": "Fix the roof"}]')
    return Response("Too short", 422) if len(request.json["title"]) < 3 else Response('{"id": 2}')


@pytest.fixture(scope="module")
def app_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes")
    sources = {"api.py": API.values[0], "main.py": EXAMPLES[0].values[0]}
    page = '<!doctype html><div id="app"></div>'
    write(folder, sources | {"index.html": page, "pyproject.toml": SETTINGS})
    files = apps.build(folder, warnings=True).all_files()

    @Request.application
    def respond(request):
        if request.path.startswith("/api/"):
            return answer(request)
        path = request.path[1:] or "index.html"
        return Response(files.get(path, b""), content_type=media_type(path))

    server = make_server("127.0.0.1", 0, respond, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()


@pytest.fixture(scope="module")
def reader(browser, app_url):
    with Tab(browser, app_url) as tab:
        tab.python(f"import asyncio, js\nfrom microtick import flush\n{RUNNER}")
        yield tab
        assert tab.warnings == []


@pytest.mark.parametrize(("source", "markup", "prelude"), EXAMPLES)
def test_a_recipe_does_what_it_says(reader, source, markup, prelude):
    reader.python(f"api.token.value = {'' if 'def sign_in' in source else 'secret'!r}")
    check(reader, source, markup, prelude)
    if "def upload" in source:
        file = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"abc"}
        reader.page.set_input_files("[type=file]", file)
        reader.page.click("text=Send")
        reader.page.wait_for_selector("text=Got 3 bytes")


def test_the_recipe_for_a_test_passes(reader, app_url):
    [source] = [fence[2] for fence in FENCE.finditer(read("docs/recipes.md")) if fence[1] == "py"]
    names = {}
    exec(source, names)
    names["test_the_list"](reader.context, app_url)
    reader.context.unroute_all()
    reader.context.pages[-1].close()
