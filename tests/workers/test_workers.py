"""From one file, where there are no headers, no storage and no shared memory."""

import pytest
from commands import write
from microtick.build import apps
from microtick.build.output.export import export
from support import Tab, serve

JOBS = """
import asyncio, time
kept = []
def keep(value):
    kept.append(value)
    return kept
def fail():
    raise KeyError("déjà")
def spin():
    while True:
        kept[-1] += 1
def stuck():
    return sum(range(10**15))
async def steps(count):
    try:
        for step in range(count):
            await asyncio.sleep(0)
            yield step
    finally:
        kept.append("closed")
def size(blob):
    return blob.size
def unsendable():
    return lambda: 1
def doze(seconds):
    start = time.monotonic()
    time.sleep(seconds)
    return time.monotonic() - start
class BadCell(ValueError):
    def __init__(self, row, column):
        super().__init__(f"{row}:{column}")
        self.row = row
class BadRow(OSError):
    def __init__(self, row):
        super().__init__(f"row {row}")
        self.row = row
def throw(kind, *args):
    raise kind(*args)
async def read(url):
    from pyodide.http import pyfetch
    return await (await pyfetch(url)).json()
def read_file(name):
    return open(name).read()
def crash():
    import os
    os.abort()
def past_2_gib(data):
    kept.append([bytes(2**28) for _ in range(8)])
    return bytes(reversed(data * 4000))
def too_much():
    return [bytes(2**28) for _ in range(20)]
def throw_a_signal():
    from microtick import Signal
    raise KeyError(Signal(1))
"""
MAIN = """
import asyncio, js, jobs
from dataclasses import dataclass
from microtick import Scope, Signal, html, mount, workers

body = js.document.body

async def error_of(call):
    import traceback
    try:
        await call
    except Exception as error:
        return "".join(traceback.format_exception(error))

async def cancelled(call, after):
    task = asyncio.ensure_future(call)
    await asyncio.sleep(after)
    task.cancel()

data = mount("#app", html(t"<p>page</p>"))
worker = workers.Worker()
"""
FILES = {"index.html": "<html><div id=app></div>", "main.py": MAIN, "jobs.py": JOBS}
FILES |= {"data.json": '{"a": 1}', "slow.py": "import time\ntime.sleep(0.8)\ndef echo(x): return x"}


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("workers")
    write(folder, FILES)
    export(apps.build(folder), folder / "app.html")
    with Tab(browser, (folder / "app.html").as_uri()) as tab:
        yield tab
        # A worker that a test crashes may log that, if it is not ended first.
        assert set(tab.take_errors()) <= {"unreachable"}


def test_an_error_comes_with_its_traceback(page):
    text = page.python("await error_of(worker.run(jobs.fail))")
    assert 'File "/app/jobs.py", line 8, in fail' in text
    assert text.endswith("KeyError: 'déjà'\n")


def test_an_error_of_the_app_keeps_its_class_message_and_attributes(page):
    assert page.python("""
        errors = await asyncio.gather(
            worker.run(jobs.throw, jobs.BadCell, 3, 4),
            worker.run(jobs.throw, jobs.BadRow, 5),
            worker.run(jobs.throw_a_signal),
            return_exceptions=True,
        )
        [f"{error!r} {vars(error)}" for error in errors]""") == [
        "BadCell('3:4') {'row': 3}",
        "BadRow('row 5') {'row': 5}",
        "RuntimeError('KeyError: Signal(1)') {}",
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("lambda: 1", "<lambda> at <exec>:1 is not defined at the top level"),
        ("jobs.keep, [Signal(1)]", "Signal(1) is in the way"),
        ("jobs.keep, {'a': open('jobs.py')}", "TextIOWrapper"),
        ("jobs.keep, body", "HTMLBodyElement object could not be cloned"),
        ("jobs.unsendable", "The result cannot be sent"),
        ("jobs.steps, 1", "Use `async for` with Worker.stream"),
    ],
)
def test_what_cannot_be_sent_is_named(page, call, message):
    assert message in page.python(f"await error_of(worker.run({call}))")


def test_a_blob_crosses_as_it_is(page):
    assert page.python("await worker.run(jobs.size, js.Blob.new(js.Array.of('abc')))") == 3


def test_a_stream_gives_its_items_and_is_closed_when_left(page):
    assert page.python("[step async for step in worker.stream(jobs.steps, 3)]") == [0, 1, 2]
    assert page.python("""
        await worker.run(jobs.keep, "before")
        async for step in worker.stream(jobs.steps, 10**9):
            break
        await asyncio.sleep(0.2)
        (await worker.run(jobs.keep, "after"))[-3:]""") == ["before", "closed", "after"]


def test_cancelling_stops_a_busy_loop_and_keeps_the_state(page):
    counted, *_ = page.python("""
        await worker.run(jobs.keep, 0)
        await cancelled(worker.run(jobs.spin), 0.3)
        (await worker.run(jobs.keep, "next"))[-2:]""")
    assert counted > 0


def test_cancelling_ends_a_sleep_and_keeps_the_state(page):
    assert page.python("await worker.run(jobs.doze, 0.12)") > 0.11
    assert page.python("""
        await worker.run(jobs.keep, "asleep")
        await cancelled(worker.run(jobs.doze, 60), 0.1)
        (await worker.run(jobs.keep, "awake"))[-2:]""") == ["asleep", "awake"]


def test_a_shared_worker_that_does_not_stop_is_ended_and_a_busy_one_is_passed_over(page):
    before = len(page.page.workers)
    page.python("await workers.run(jobs.keep, 1)")
    with page.page.workers[before].expect_event("close"):
        page.python("await cancelled(workers.run(jobs.stuck), 0.1)")
    assert page.python("await workers.run(jobs.keep, 2)") == [2]
    # Short calls go to whichever worker is free, and none waits behind a long one.
    assert page.python("""
        long = asyncio.ensure_future(workers.run(jobs.doze, 60))
        short = asyncio.gather(*(workers.run(abs, -n) for n in range(9)))
        try:
            results = await asyncio.wait_for(short, 20)
        finally:
            long.cancel()
        results""") == list(range(9))


def test_a_worker_ends_with_its_owner(page):
    assert "was disposed" in page.python("""
        with Scope() as scope:
            own = workers.Worker()
        waiting = [asyncio.ensure_future(own.run(jobs.spin)) for _ in range(2)]
        await asyncio.sleep(0.05)
        scope.dispose()
        await asyncio.wait(waiting)
        assert all(task.cancelled() for task in waiting)
        await error_of(own.run(jobs.fail))""")


def test_a_relative_url_finds_what_the_page_would(page):
    assert page.python("(await worker.run(jobs.read, 'data.json'))['a']") == 1


def test_a_crash_says_that_the_state_is_lost(page):
    text = page.python("await error_of(workers.Worker().run(jobs.crash))")
    assert "This Worker has lost its state" in text


def test_results_are_whole_past_2_gib_and_running_out_says_so(page):
    assert page.python("""
        big, data = workers.Worker(), bytes(range(256))
        await big.run(jobs.past_2_gib, data) == bytes(reversed(data * 4000))""")
    assert page.python("await big.run(bytes.upper, b'ab' * 10**6) == b'AB' * 10**6")
    assert "run out of memory" in page.python("await error_of(big.run(jobs.too_much))")
    page.python("big.dispose()")


def test_a_cold_pool_answers_while_calls_are_cancelled_with_no_cache_and_no_server(
    browser, tmp_path
):
    write(tmp_path, FILES)
    with browser.new_context() as context:
        with serve(apps.build(tmp_path).all_files()) as server:
            tab = Tab(browser, server.url, context=context)
            assert tab.reload_from_snapshot()
            tab.python("with open('data.json', 'r+') as file: file.write('[')")
            assert tab.python("await worker.run(jobs.read_file, 'data.json')") == '{"a": 1}'
            assert tab.python("(await worker.run(jobs.read, 'data.json'))['a']") == 1
            clearing = context.new_cdp_session(tab.page)
            origin = server.url.rstrip("/")
            clearing.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
            clearing.send("Network.clearBrowserCache")
        started = []
        tab.page.on("worker", lambda _: started.append(1))
        assert (
            tab.python("""
            import slow
            from microtick import Resource
            typed = Signal(0)
            found = Resource(lambda n: workers.run(slow.echo, n), typed)
            while found.value is None and not found.error:
                await asyncio.sleep(0.2)
                typed.value += found.value is None
            found.error""")
            is None
        )
        assert len(started) <= 4
