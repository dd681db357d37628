"""The recipes, in a built app whose server also has a small API."""

from itertools import count

import pytest
from aiohttp.web import Response, WebSocketResponse
from commands import write
from doc_examples import FENCE, RUNNER, blocks, check, read
from microtick.build import apps
from microtick.serve.server import listen
from support import Tab

API, *EXAMPLES = blocks("docs/recipes.md")
SETTINGS = """
[project]
name = "recipes"
version = "1"
dependencies = ["httpx2==2.18.2", "plotly==7.3.0"]

[tool.microtick]
js_modules = ["chart.js/auto", "plotly.js-basic-dist-min"]
"""
_lists, _connections = count(), count(1)


async def answer(request):
    if not request.path.startswith("/api/"):
        return None
    if request.path == "/api/files":
        part = await (await request.multipart()).next()
        assert part.name == "file"
        return Response(text=f"Got {len(await part.read())} bytes")
    if request.path == "/api/socket":  # the first connection breaks
        socket, number = WebSocketResponse(), next(_connections)
        await socket.prepare(request)
        for n in range(100):
            await socket.send_str(f"message {n} of connection {number}")
        await (socket.close() if number == 1 else socket.receive())
        return socket
    if request.path == "/api/events":  # each connection breaks after one event
        n = int(request.headers.get("Last-Event-ID", 0)) + 1
        event = f"retry: 10\nid: {n}\ndata: event {n}\n\n"
        return Response(text=event, content_type="text/event-stream", status=200 if n < 4 else 503)
    if request.headers.get("Authorization") != "Bearer secret":
        return Response(text="Who are you?", status=401)
    if request.method == "GET":
        if "Content-Type" in request.headers and next(_lists) % 2 == 0:  # so api.py must retry
            return Response(text="Busy", status=503)
        return Response(text='[{"id": 1, "title": "Fix the roof"}]')
    if len((await request.json())["title"]) < 3:
        return Response(text="Too short", status=422)
    return Response(text='{"id": 2}')


@pytest.fixture(scope="module")
def app_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes")
    sources = {
        "api.py": API.values[0],
        "main.py": f"{EXAMPLES[0].values[0]}\nfrom microtick import workers",
    }
    page = '<!doctype html><div id="app"></div>'
    write(folder, sources | {"index.html": page, "pyproject.toml": SETTINGS})
    files = apps.build(folder, warnings=True).all_files()
    with listen(lambda: files, 0, {}, answer) as server:
        yield server.url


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
    if "def chosen" in source:
        text = '\ufeffa,b\r\n"1\r\n2",é\r\n'.encode()
        reader.page.set_input_files(
            "[type=file]", {"name": "a.csv", "mimeType": "", "buffer": text}
        )
        reader.page.wait_for_selector("text=a.csv: 2 rows")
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
