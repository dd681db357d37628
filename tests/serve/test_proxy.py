"""The setting `proxy`, against an API on loopback."""

import asyncio
import json
import socket
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection, IncompleteRead
from urllib.parse import urlsplit

import pytest
from aiohttp import web
from microtick.build.problems import Problem
from microtick.build.source import settings
from microtick.serve import proxy, server

go_on = threading.Event()


async def api(request):
    if request.path == "/api/moved":
        return web.Response(
            status=302, headers={"Location": f"http://{request.host}/api/moved/?a=1"}
        )
    if request.path == "/api/socket":
        socket = web.WebSocketResponse(protocols=["chat"])
        await socket.prepare(request)
        if "die" in request.query:
            request.transport.close()
        if request.query:
            await socket.receive()
            return socket
        await socket.send_str(await socket.receive_str() * 2)
        await socket.send_bytes(await socket.receive_bytes())
        await socket.close(code=4001, message=b"done")
        return socket
    if request.path in ("/api/events", "/api/cut"):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        await response.write(b"first\n")
        if request.path == "/api/cut":
            request.transport.close()
        elif await asyncio.to_thread(go_on.wait, 30):
            await response.write(b"second\n")
        return response
    if request.path == "/api/hinted":
        request.transport.write(b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>; rel=preload\r\n\r\n")
    seen = [request.method, request.raw_path, (await request.content.read()).decode("latin-1")]
    cookies = [("Set-Cookie", "a=1; Domain=api.example; Path=/"), ("Set-Cookie", "b=2")]
    return web.Response(
        text=json.dumps([*seen, dict(request.headers)]), status=418, headers=cookies
    )


@contextmanager
def running(respond, files=dict):
    with server.listen(files, 0, first=respond) as running:
        yield running.url.rstrip("/")


@pytest.fixture(scope="module")
def api_url():
    with running(api) as url:
        yield url


@pytest.fixture(scope="module")
def url(api_url):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))  # ours, and not listening
        table = {"/api": api_url, "/api/down/": f"http://127.0.0.1:{silent.getsockname()[1]}/"}
        with running(lambda r: proxy.respond(r, table), lambda: {"apiary": b"a file"}) as url:
            yield url


@contextmanager
def asked(url, path, method="GET", body=None, **headers):
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=30)) as connection:
        connection.request(method, path, body, headers)
        with connection.getresponse() as response:
            yield response


def seen(*arguments, **headers):
    with asked(*arguments, **headers) as response:
        return json.load(response)


@pytest.mark.parametrize("path", ["/api", "/api/", "/api?a", "/api/a%2Fb//%C3%A9%25?q=a+b%26&q="])
def test_the_path_and_the_query_arrive_as_they_were_sent(url, path):
    assert seen(url, path)[:3] == ["GET", path, ""]


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE", "OPTIONS"])
def test_each_method_brings_its_body(url, method):
    assert seen(url, "/api", method, b"text")[:3] == [method, "/api", "text"]


def test_an_upload_arrives_whole_with_or_without_a_length(url):
    data = bytes(range(256)) * 4000
    for body in (data, iter([data[:9], data[9:]])):
        assert seen(url, "/api", "POST", body)[2].encode("latin-1") == data


def test_the_api_sees_its_own_host_and_only_our_page_as_its_own_origin(url, api_url):
    headers = seen(url, "/api", Origin=url, Authorization="Bearer x", api_key="k")[3]
    assert (f"http://{headers['Host']}", headers["Origin"]) == (api_url, api_url)
    assert (headers["Authorization"], headers["api_key"]) == ("Bearer x", "k")
    assert seen(url, "/api", Origin="http://other.example")[3]["Origin"] == "http://other.example"


def test_the_status_and_the_headers_come_back(url):
    with asked(url, "/api", "HEAD") as response:
        assert (response.status, response.headers.get_all("Set-Cookie")) == (
            418,
            ["a=1; Path=/", "b=2"],
        )
        assert int(response.headers["Content-Length"]) > 0


def test_a_redirect_to_the_api_stays_behind_the_proxy(url):
    with asked(url, "/api/moved") as response:
        assert (response.status, response.headers["Location"]) == (302, f"{url}/api/moved/?a=1")


def test_a_streamed_answer_is_not_held_back(url):
    with asked(url, "/api/events") as response:
        assert response.readline() == b"first\n"
        go_on.set()
        assert response.read() == b"second\n"


def test_half_an_answer_does_not_pass_for_a_whole_one(url):
    with asked(url, "/api/cut") as response, pytest.raises(IncompleteRead):
        response.read()


def test_nothing_else_is_forwarded(url):
    with asked(url, "/apiary") as response:
        assert response.read() == b"a file"
    with asked(url, "/api", Host="rebound.example") as response:
        assert response.status == 403


def test_an_api_that_is_down_is_named_in_the_answer_and_the_terminal(url, capsys):
    with asked(url, "/api/down/rows", "POST", b"text") as response:
        assert response.status == 502
        message = response.read().decode()
    assert "cannot forward POST /api/down/rows to http://127.0.0.1:" in message
    assert capsys.readouterr().err == message


def test_early_hints_are_not_taken_for_the_answer(url):
    assert seen(url, "/api/hinted")[:2] == ["GET", "/api/hinted"]


def test_a_websocket_is_forwarded_with_its_protocol_and_its_end(url, browser):
    talk = """(url) => new Promise((done) => {
        const socket = new WebSocket(url.replace("http", "ws") + "/api/socket", ["other", "chat"]);
        const got = [];
        socket.onopen = () => { socket.send("é"); socket.send(new Uint8Array(3)) };
        socket.onmessage = ({ data }) => got.push(data.size ?? data);
        socket.onclose = ({ code, reason }) => done([socket.protocol, ...got, code, reason]);
    })"""
    with browser.new_page() as page:
        assert page.evaluate(talk, url) == ["chat", "éé", 3, 4001, "done"]
        end = """(query) => new Promise((done) => {
            const socket = new WebSocket(query.replace("http", "ws"));
            if (query.endsWith("leave")) socket.onopen = () => socket.close(4002);
            socket.onclose = ({ code }) => done(code);
        })"""
        assert [page.evaluate(end, f"{url}/api/socket?{how}") for how in ("die", "leave")] == [
            1006,
            4002,
        ]


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        ('"http://127.0.0.1:8000"', "must be a table"),
        *(
            (f'{{ "{path}" = "http://localhost" }}', "Name a path")
            for path in ("api", "/", "/a/*", "/microtick-runtime")
        ),
        *(
            (f'{{ "/api" = {address} }}', "needs an address for /api")
            for address in (
                "8000",
                '"localhost:8000"',
                '"http://localhost/v1"',
                '"http://a:b@localhost"',
                '"http://localhost:99999"',
            )
        ),
    ],
)
def test_a_wrong_setting_is_refused(value, reason):
    with pytest.raises(Problem, match=reason):
        settings.read(f"[tool.microtick]\nproxy = {value}")
