"""A second visit, which starts from what the first has kept."""

import itertools
import json
import os
import time
import zipfile

import pytest
from commands import plain_server, write
from microtick.build import apps
from microtick.build.output.export import export
from support import ROOT, STORED_KEYS, Tab, serve

DAMAGE = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    for (const request of await cache.keys()) {
        const old = await cache.match(request);
        const bytes = new Uint8Array(await old.arrayBuffer());
        bytes[bytes.length >> 1] ^= 1;
        await cache.put(request, new Response(bytes, { headers: old.headers }));
    }
}"""
STATE = """
import datetime, json, random, secrets, time, uuid
visits = globals().get("visits", 0) + 1
json.dumps({
    "unique": [random.random(), str(uuid.uuid4()), secrets.token_hex()],
    "zone": [time.timezone, time.localtime(0).tm_hour, datetime.datetime.fromtimestamp(0).hour],
    "clock": time.time(), "visits": visits,
})"""


def test_later_visits_fetch_nothing_and_have_their_own_randomness_clock_and_zone(browser, starter):
    with serve(starter.all_files()) as server, Tab(browser, server.url) as tab:
        tab.wait_until_stored(*starter.config["deferred"].values())  # fetched after `ready`
        first = server.sent_bytes
        assert first < 8_500_000
        states = [json.loads(tab.python(STATE))]
        for _ in range(2):
            assert tab.reload_from_snapshot()
            states.append(json.loads(tab.python(STATE)))
            assert abs(states[-1]["clock"] - time.time()) < 5
        assert server.sent_bytes - first < 200_000
        assert len({value for state in states for value in state["unique"]}) == 9
        assert [state["visits"] for state in states] == [1, 1, 1]
        tab.page.click("text=Add one")
        assert "1 doubled is 2" in tab.page.inner_text("#app")

        session = tab.context.new_cdp_session(tab.page)
        session.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
        tab.reload_from_snapshot()
        assert json.loads(tab.python(STATE))["zone"] == [-9 * 3600, 9, 9]

        assert tab.reload_from_snapshot()
        tab.page.evaluate(DAMAGE)
        assert not tab.reload_from_snapshot()
        assert tab.take_errors() == []


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'caches', { get() { throw new DOMException('', 'SecurityError') } })",
        "Cache.prototype.put = async () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_it_starts_the_ordinary_way(browser, starter, fault):
    with (
        serve(starter.all_files()) as server,
        Tab(browser, server.url, prepare=lambda page: page.add_init_script(fault)) as tab,
    ):
        assert "0 doubled is 0" in tab.page.inner_text("#app")
        assert tab.take_errors() == []


def test_a_reload_gets_all_of_a_new_build_and_the_old_one_is_removed(browser, app, tmp_path):
    main = "import js\nfrom pyodide.http import pyfetch\njs.document.title = '{} ' + await (await pyfetch('a.txt')).string()"
    out = tmp_path / "out"
    dates = itertools.count(10**9)  # long ago, so that the browser takes its copies for fresh

    def build(word, colour):
        write(
            app,
            {
                "main.py": main.format(word),
                "a.txt": word,
                "style.css": f"@import 'more.css'; body {{ color: {colour} }}",
                "more.css": f"main {{ background: {colour} }}",
                "own.js": f"globalThis.word = '{word}'",
            },
        )
        export(apps.build(app), out)
        written = next(dates)
        for file in out.rglob("*"):
            os.utime(file, (written, written))

    page = (app / "index.html").read_text("utf-8")
    write(
        app, {"index.html": page.replace("</head>", '<script type="module" src="own.js"></script>')}
    )
    write(app, {"large.csv": "a" * 2**20})
    build("old", "red")
    with plain_server(out) as url, Tab(browser, url) as tab:
        tab.reload_from_snapshot()
        before = tab.page.evaluate(STORED_KEYS)
        build("new", "blue")
        assert tab.reload_from_snapshot()
        assert tab.page.title() == "new new"
        assert tab.page.evaluate("getComputedStyle(document.body).color") == "rgb(0, 0, 255)"
        assert tab.page.evaluate("[word, getComputedStyle(app).backgroundColor]") == [
            "new",
            "rgb(0, 0, 255)",
        ]
        [gone] = set(before) - set(tab.page.evaluate(STORED_KEYS))
        assert "app.zip" in gone
        assert sum("/data-" in request for request in tab.requests) == 1
        assert tab.python("len(open('large.csv').read())") == 2**20

        tab.page.add_init_script("delete window.caches")  # as on plain http:
        for word in ("newer", "newest"):
            build(word, "green")
            tab.page.reload()
            tab.wait_until()
        assert (tab.page.title(), tab.page.evaluate("word")) == ("newest newest", "newest")

        build("last", "green")
        format_1 = '{"format": 1, "assets": {"a.txt": "0123456789abcdef"}}'
        tab.page.evaluate("(list) => localStorage.setItem(localStorage.key(0), list)", format_1)
        tab.page.reload()
        tab.wait_until()
        assert tab.page.title() == "last last"


def test_every_module_of_the_standard_library_is_there(tab):
    names = zipfile.ZipFile(ROOT / "node_modules" / "pyodide" / "python_stdlib.zip").namelist()
    missing = tab.python(f"""
        import zipfile
        held = {{n.removesuffix("c"): z for p in ("python314", "python_stdlib_rest")
                for z in [zipfile.ZipFile(f"/lib/{{p}}.zip")] for n in z.namelist()}}
        import sqlite3, email.mime.text, xml.dom.minidom, statistics, unittest.mock
        assert "é".encode("cp850") == b"\\x82"
        [n for n in {names!r} if n.endswith(".py") and n not in held]""")
    assert missing == []
