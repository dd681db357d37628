import signal
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from commands import microtick, refusal, serving, write
from microtick.serve import server
from playwright.sync_api import expect
from support import Tab

SLOW = 60_000


def get(url, path, **headers):
    with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.read()
        return response


def test_a_new_app_is_served_and_reloaded_with_its_errors_shown(browser, tmp_path):
    app = tmp_path / "mon café"
    assert microtick("new", app).returncode == 0
    source = (app / "main.py").read_text("utf-8")
    with serving("serve", app, "--port", 0) as (_, url), Tab(browser, url) as tab:
        page = tab.page
        assert page.evaluate("crossOriginIsolated")
        page.fill("input", "Zoé")
        page.click("button")
        assert page.inner_text("h1") == "Hello, Zoé"
        assert "1 doubled is 2" in page.inner_text("main")
        assert tab.warnings == []

        write(app, {"pyproject.toml": "[project"})
        expect(page.locator("body")).to_contain_text("pyproject.toml cannot be", timeout=SLOW)
        assert page.get_attribute("html", "data-state") == "failed"

        broken = source.replace("Hello", "Salut").replace("+= 1", "+= undefined_name")
        write(app, {"main.py": broken, "pyproject.toml": ""})
        expect(page.locator("h1")).to_have_text("Salut, Zoé", timeout=SLOW)
        page.click("button")
        expect(page.locator("#microtick-error")).to_contain_text("count.value += undefined_name")
        page.click("#microtick-error button")

        tab.python("import asyncio\nasync def f(): {}['lost']\nasyncio.create_task(f())\nNone")
        expect(page.locator("#microtick-error")).to_contain_text("KeyError: 'lost'")


def test_only_the_built_site_is_served_with_our_types_and_headers(app):
    private = [".env", ".git/config", "venv/pyvenv.cfg", "venv/lib/a.txt", "../outside.txt"]
    write(app, dict.fromkeys([*private, "a b/é.json", "a.wasm", "a.js"], "1"))
    with serving("serve", app, "--port", 0) as (_, url):
        for path in (*private, "%2e%2e/outside.txt", "pyproject.toml", "venv/"):
            assert get(url, f"/{path}").status == 404, path
        assert get(url, "/a%20b/%C3%A9.json?query").status == 200
        wasm = get(url, "/a.wasm")
        assert wasm.headers["Content-Type"] == "application/wasm"
        script = get(url, "/a.js")
        assert script.headers["Content-Type"] == "text/javascript; charset=utf-8"
        assert script.headers["Cross-Origin-Opener-Policy"] == "same-origin"
        cached = {"If-None-Match": script.headers["ETag"]}
        assert get(url, "/a.js", **cached).status == 304


def test_the_talk_is_served_isolated_and_without_the_checkout():
    with serving("talk", "--port", 0) as (_, url):
        page = get(url, "/")
        assert page.headers["Cross-Origin-Opener-Policy"] == "same-origin"
        assert page.headers["Cross-Origin-Embedder-Policy"] == "require-corp"
        assert [get(url, path).status for path in ("/package.json", "/.git/HEAD")] == [404, 404]


def test_the_server_is_on_loopback_and_takes_the_next_free_port(monkeypatch):
    with server.listen(dict, 0) as first:
        port = urlsplit(first.url).port
        monkeypatch.setattr(server, "DEFAULT_PORT", port)
        with server.listen(dict, None) as second, server._bound(0) as bound:
            assert bound.getsockname()[0] == "127.0.0.1"
            assert urlsplit(second.url).port != port


def test_a_port_that_was_asked_for_and_is_taken_is_named(app):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = microtick("serve", app, "--port", port, "--no-open")
    assert f"port {port}: it is in use" in refusal(done)


@pytest.fixture
def in_the_foreground():
    """A shell's background job ignores SIGINT, and so would a command that it starts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.skipif(sys.platform == "win32", reason="sends Unix signals")
@pytest.mark.usefixtures("in_the_foreground")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_ends_it_cleanly_even_with_a_connection_open(app, how):
    with serving("serve", app, "--port", 0) as (process, url):
        with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
            connection.request("GET", "/")
            connection.getresponse().read()
            process.send_signal(how)
            assert process.wait(30) == 0
        assert process.stderr.read().endswith("microtick: stopped\n")


@pytest.fixture
def small_site():
    with server.in_background(
        {"a b/index.html": b"inner", "song.flac": bytes(range(100))}
    ) as served:
        yield served.url


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("app.localhost", 200),
        ("rebound.example", 403),
        ("127.0.0.1.example", 403),
    ],
)
def test_only_this_machines_own_names_are_answered(small_site, host, status):
    assert get(small_site, "/song.flac", Host=host).status == status


def test_a_range_is_served_so_that_audio_can_seek(small_site):
    part = get(small_site, "/song.flac", Range="bytes=90-")
    assert (part.status, part.headers["Content-Range"]) == (206, "bytes 90-99/100")
    assert (part.headers["Content-Length"], part.headers["Content-Type"]) == ("10", "audio/flac")
    assert get(small_site, "/song.flac", Range="bytes=200-").status == 416
    assert get(small_site, "/song.flac").headers["Accept-Ranges"] == "bytes"


@pytest.mark.parametrize(
    ("wanted", "status", "length"),
    [("-10", 206, "10"), ("-100", 206, "100"), ("-999999", 206, "100"), ("0-1,5-6", 200, "100")],
)
def test_a_range_that_cannot_be_cut_out_gets_the_whole_file(small_site, wanted, status, length):
    answer = get(small_site, "/song.flac", Range=f"bytes={wanted}")
    assert (answer.status, answer.headers["Content-Length"]) == (status, length)


def test_a_folder_without_its_slash_is_sent_on(small_site):
    moved = get(small_site, "/a%20b?x=1")
    assert (moved.status, moved.headers["Location"]) == (301, "/a%20b/?x=1")


def test_each_flush_is_on_a_profiler_track_with_its_cause(browser, app):
    with serving("serve", app) as (_, url), Tab(browser, url) as tab:
        tab.page.click("text=Add one")
        [entry] = tab.page.evaluate(
            "performance.getEntriesByType('measure').map(({ name, detail }) => ({ name, ...detail.devtools }))"
        )
    assert (entry["track"], entry["name"]) == ("microtick", "flush: main.py:9  count.value += 1")
    assert "woke the hole {count} in the template at main.py:13" in entry["properties"][0][1]
