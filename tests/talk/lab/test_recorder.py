"""The recorder on its own, on a page, where a run needs no new Python."""

import json
import random
import textwrap
from itertools import pairwise

import pytest
from microtick_talk.lab.recorder import Replay

HELPERS = """
import json
from microtick import loop
from microtick_talk.editing.paste_repair import clean
from microtick_talk.lab.recorder import Recording

async def recorded(source):
    events, done = [], asyncio.Event()
    def emit(event):
        events.append(event)
        if event["type"] == "done":
            loop.queue_task(done.set)
    Recording(clean(source), emit)
    await done.wait()
    return json.dumps(events)

async def unobserved(source, count):
    lines, done = [], asyncio.Event()
    def keep(*values):
        lines.append(" ".join(map(str, values)))
        if len(lines) == count:
            loop.set_timeout(done.set, 5)
    names = {"print": keep, "loop": loop, "asyncio": asyncio, "Signal": Signal, "Effect": Effect}
    loop.queue_task(lambda: exec(source, names))
    await done.wait()
    return json.dumps(lines)
"""

# One source of tasks for each program: between two, the order is the browser's to choose.
TASKS = [
    "loop.set_timeout({f}, 0)",
    "loop.queue_task({f})",
    "loop.request_frame({f})",
    "asyncio.create_task(after(asyncio.sleep(0), {f}))",
]
MICROTASKS = [
    "{f}()",
    "loop.queue_microtask({f})",
    "loop.queue_microtask({f}).cancel()",
    "loop.Promise.resolve().then(lambda _: {f}())",
    "loop.Promise.resolve().then(lambda _: loop.Promise.resolve()).then(lambda _: {f}())",
    "loop.Promise.reject(KeyError()).then(print).catch(lambda _: {f}())",
    "loop.Promise.all([1, loop.Promise.resolve()]).finally_({f})",
    "loop.spawn(after(loop.Promise.resolve(), {f}))",
    "watched.value += 1; {f}()",
    "[setattr(unwatched, 'value', object()) for _ in range(10)]; {f}()",
]
PRELUDE = """
watched, unwatched = Signal(0), Signal(0)
Effect(lambda: print("effect", watched.value))
async def after(awaitable, fn):
    await awaitable
    fn()
"""


def random_program(seed):
    rng = random.Random(seed)
    ways = MICROTASKS + [TASKS[seed % len(TASKS)]] * 4
    bodies = [[f"print({number})"] for number in range(25)]
    for number in range(1, len(bodies)):
        body = bodies[rng.randrange(number)]
        body.insert(rng.randint(0, len(body)), rng.choice(ways).format(f=f"f{number}"))
    functions = (f"def f{n}():\n    " + "\n    ".join(body) for n, body in enumerate(bodies))
    return "\n".join([PRELUDE, *functions, "f0()"])


@pytest.fixture(scope="module")
def _helpers(library_tab):
    library_tab.python(HELPERS)


@pytest.fixture
def record(tab, _helpers):
    return lambda source: json.loads(tab.python(f"await recorded({source!r})"))


def field(events, type, name):
    return [event[name] for event in events if event["type"] == type]


def moments(events):
    replay = Replay(events)
    return [replay.at(step) for step in range(len(replay))]


def test_recording_never_changes_the_order(tab, record):
    total = 0
    for seed in range(48):
        source = random_program(seed)
        events = record(source)
        traced = field(events, "print", "text")
        assert field(events, "error", "message") == []
        assert traced == json.loads(tab.python(f"await unobserved({source!r}, {len(traced)})")), (
            seed
        )
        total += len(traced)
    assert total > 800


def test_microtasks_run_in_the_order_that_the_replay_shows_and_on_an_empty_stack(record):
    checked = 0
    for seed in range(8):
        steps = moments(record(random_program(seed)))
        for before, now in pairwise(steps):
            if now.event["type"] == "start":
                assert before.stack == []
                if now.running.kind != "asyncio":  # Pyodide runs several of those in one task
                    assert before.queue("microtask")[:1] in ([], [now.running])
                checked += 1
    assert checked > 100


def test_lines_stack_and_the_line_that_scheduled(record):
    source = "def inner():\n    print('x')\ndef outer():\n    inner()\nloop.queue_task(outer)"
    events = record(source)
    assert field(events, "line", "line") == [1, 3, 5, 4, 2]
    (printing,) = (now for now in moments(events) if now.event["type"] == "print")
    assert printing.stack == [("outer", 4), ("inner", 2)]
    assert (printing.running.name, printing.running.line) == ("outer", 5)


def test_every_write_of_a_burst_is_seen_and_one_flush(record):
    events = record("n = Signal(0)\nEffect(lambda: n.value)\nfor i in range(20):\n n.value = i + 1")
    assert field(events, "write", "value") == [str(i + 1) for i in range(20)]
    assert set(field(events, "write", "name")) == {"n"}
    assert field(events, "schedule", "kind") == ["script", "flush"]


def test_a_values_own_repr_is_never_called(record):
    source = "class A:\n    def __repr__(self): print('called')\nSignal(0).value = [A()]"
    events = record(source)
    assert (field(events, "write", "value"), field(events, "print", "text")) == (["[<A>]"], [])


def test_asyncio_runs_to_its_end_and_a_cancelled_sleep_is_not_waited_for(record):
    events = record("""
        async def main():
            try:
                await asyncio.wait_for(asyncio.sleep(3600), 0.01)
            except TimeoutError:
                print("gave up")
        asyncio.run(main())
        print("after")
    """)
    assert field(events, "print", "text") == ["gave up", "after"]
    assert field(events, "schedule", "kind").count("asyncio-timer") == 2


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\nif x\n    pass", "Line 2: SyntaxError: expected ':'"),
        ("print(“a”)", "Line 1: SyntaxError: invalid character '“'"),
        ("import json\njson.loads('{')", "Line 2: json.decoder.JSONDecodeError"),
        ("def f():\n    1 / 0\nloop.set_timeout(f)", "Line 2: ZeroDivisionError"),
        ("\nPromise.resolve().then(lambda _: [][0])", "Line 2: IndexError"),
        ("await Promise.resolve()\n{}['key']", "Line 2: KeyError: 'key'"),
        ("async def f():\n    1 / 0\nasyncio.create_task(f())", "Line 2: ZeroDivisionError"),
        ("async def f():\n    1 / 0\nasyncio.run(f())", "Line 2: ZeroDivisionError"),
        ("n = Signal(1)\nEffect(lambda: 1 / n.value)\nn.value = 0", "Line 2: ZeroDivisionError"),
        ("\nloop.set_timeout(None)", "Line 2: TypeError"),
        ("Promise.reject(3)", "Unhandled rejection: 3"),
        ("input()", "Line 1: RuntimeError: input() has no keyboard"),
        ("\tif 1:\n        \tx = (", "Line 2: SyntaxError: '(' was never closed"),
    ],
)
def test_an_error_names_the_students_line(record, source, message):
    (error,) = field(record(source), "error", "message")
    assert error.startswith(message)


def test_an_error_that_is_caught_later_is_none(record):
    events = record("""
        async def fail():
            raise KeyError
        task = asyncio.create_task(fail())
        await asyncio.sleep(0.02)
        try:
            await task
        except KeyError:
            print("caught", end="")
    """)
    assert (field(events, "print", "text"), field(events, "error", "message")) == (["caught"], [])


PLAIN = "if True:\n    text = 'a\xa0b'\n    print(text)\n"


@pytest.mark.parametrize(
    "source",
    [
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("    ", "\t"),
        PLAIN.replace("    ", "\t", 1),
        textwrap.indent(PLAIN, "  ").replace("\n", "\r\n\r\n"),
        PLAIN.replace(" ", "\xa0"),
        "\ufeff" + PLAIN.replace("print", "\u200bprint"),
    ],
)
def test_pasted_code_runs_and_its_strings_are_untouched(record, source):
    assert field(record(source), "print", "text") == ["a\xa0b"]


def test_a_full_trace_keeps_the_output(record):
    events = record("for i in range(2000):\n    queue_microtask(print).cancel()\nprint(i)")
    assert [event["type"] for event in events[5000:]] == ["cut", "print", "done"]
    assert field(events, "print", "text") == ["1999"]


def test_a_recording_leaves_the_page_as_it_was(tab, record):
    probe = """
        import sys, time
        from microtick.loop._jobs import queues
        str([sys.stdout, time.sleep, vars(Signal)["value"], queues.observer, asyncio.Handle.cancel,
            asyncio.get_running_loop().call_later, sys.monitoring.get_tool(4)])
    """
    before = tab.python(probe)
    assert field(record("print(1)"), "print", "text") == ["1"]
    assert tab.python(probe) == before
