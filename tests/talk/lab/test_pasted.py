"""A pasted program prints what python3 or node prints, or the lab says where it cannot."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from microtick.build.runtime import toolchain


def corpus(ending):
    parts = re.split(
        r"^### (.*)\n",
        Path(__file__).with_name(f"corpus.{ending}.txt").read_text("utf-8"),
        flags=re.M,
    )
    return [
        pytest.param(source, id=name) for name, source in zip(parts[1::2], parts[2::2], strict=True)
    ]


def recorded(talk, source):
    """What a worker would give, without waiting for one to start."""
    return talk.python(f"""
        import asyncio
        from microtick_talk.lab.running import outcome_of
        from microtick_talk.lab.recorder import Recording
        events = []
        Recording({source!r}, events.append)
        while not events or events[-1]["type"] != "done":
            await asyncio.sleep(0.02)
        outcome_of(events)""")


def printed_by(program, path, source):
    path.write_text(source, "utf-8")
    ran = subprocess.run([program, path], capture_output=True, encoding="utf-8", check=True)
    return ran.stdout.splitlines()


@pytest.mark.parametrize("source", corpus("py"))
def test_as_python3_prints_it(experiments, tmp_path, source):
    result = recorded(experiments, source)
    assert (result["error"], result["notices"]) == (None, [])
    assert result["output"] == printed_by(sys.executable, tmp_path / "program.py", source)


@pytest.mark.parametrize("source", corpus("js"))
def test_as_node_prints_it(experiments, tmp_path, source):
    result = experiments.run("lab", javascript=source, quick=True)
    alone = result["javascript"]
    assert (alone["error"], alone["notices"], result["events"]) == (None, [], [])
    assert alone["output"] == printed_by(toolchain.node(), tmp_path / "program.js", source)
    assert {"schedule", "start", "call", "line", "print", "done"} <= {
        e["type"] for e in alone["events"]
    }


MAIN = "import asyncio\nasync def main():\n    {}\n"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (
            MAIN.format("try: await asyncio.to_thread(print)\n    except BaseException: print(1)")
            + "asyncio.run(main())",
            "Line 3: This needs threads",
        ),
        (
            MAIN.format("await asyncio.Event().wait()") + "asyncio.run(main())",
            "Line 3: This can never finish",
        ),
        (
            MAIN.format("await asyncio.Event().wait()") + "await main()",
            "Line 3: This can never finish",
        ),
        (
            MAIN.format("await asyncio.open_connection('localhost', 1)") + "asyncio.run(main())",
            "Line 3: This needs a network",
        ),
        (
            MAIN.format("await next_task()") + "def start(): asyncio.run(main())\nstart()",
            "Line 4: This starts a loop of asyncio’s own",
        ),
        ("import asyncio\nasyncio.new_event_loop().run_forever()", "Line 2: This can never finish"),
        ("import threading\nthreading.Thread(target=print).start()", "Line 2: This needs threads"),
    ],
)
def test_python_that_cannot_run_here_is_told_so_with_its_line(experiments, code, message):
    result = recorded(experiments, code)
    assert (result["error"][: len(message)], result["output"]) == (message, [])


def test_on_the_browser_s_loop_too_a_task_that_is_left_is_cancelled(experiments):
    left = "async def left():\n    try: await asyncio.sleep(30)\n    finally: print('finally')\n"
    main = MAIN.format("asyncio.create_task(left()); await asyncio.sleep(0); await next_task()")
    result = experiments.run("lab", code=f"{left}{main}asyncio.run(main())\nprint('after')")
    assert (result["output"], result["error"]) == (["finally", "after"], None)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("try { process.nextTick(() => {}); } catch {}", "process is Node’s.*Going further"),
        ("globalThis.setImmediate(() => {});", "setImmediate is Node’s"),
        ("const fs = require('fs');", "require is Node’s"),
        ("if (typeof process === 'object') console.log(1);", "process is Node’s"),
        ("import fs from 'fs';", ".*does not support import"),
        ("setTimeout(() => {}, 1); setTimeout(() => {}, 0);", "Node takes a delay of 0 as 1"),
        ("console.log(new Map([[1, 2]]).keys());", "The lab cannot show"),
        ("new Blob(['x']).text().then(console.log);", "The lab does not wait"),
    ],
)
def test_javascript_that_node_runs_otherwise_is_told_so_with_its_line(experiments, code, said):
    result = experiments.run("lab", javascript=f"\n{code}", quick=True)["javascript"]
    assert re.match(f"Line 2: {said}", result["error"] or result["notices"][0])


def test_a_method_handed_to_a_timer_has_no_name_as_in_node(experiments):
    code = "class A { name = 'a'; say() { console.log(this.name); } }\nsetTimeout(new A().say);"
    result = experiments.run("lab", javascript=code, quick=True)["javascript"]
    assert (result["output"], result["error"]) == (["undefined"], None)
    assert result["notices"][0].startswith("Line 1: In a timer’s callback, “this” is the global")


@pytest.mark.parametrize(("code", "name"), [("document.title", "document"), ("alert(1)", "alert")])
def test_javascript_that_needs_a_page_is_told_so(experiments, code, name):
    result = experiments.run("lab", javascript=code, quick=True)["javascript"]
    assert result["notices"][0].startswith(f"“{name}” belongs to a web page")


def test_a_transcript_runs_without_its_prompts_and_answers(experiments):
    code = """Python 3.14.0
>>> def f():
...     print("it's >>>")
...
>>> f()
it's >>>
>>> 1 / 0
Traceback (most recent call last):
  ..."""
    result = experiments.run("lab", code=code, quick=True)
    assert (result["output"], result["error_line"]) == (["it's >>>"], 7)
    assert result["notices"][0].startswith("This was copied from Python’s prompt")
    doctest = 'def f():\n    """\n    >>> f()\n    """\nprint(len(f.__doc__.split()))'
    result = experiments.run("lab", code=doctest, quick=True)
    assert (result["output"], result["notices"]) == (["2"], [])


def test_an_error_and_a_time_are_printed(experiments):
    code = "console.time('t'); console.log(Object.assign(new RangeError('far'), { by: 2 })); console.timeEnd('t');"
    *error, time = experiments.run("lab", javascript=code, quick=True)["javascript"]["output"]
    assert error == ["RangeError: far {", "  by: 2", "}"]
    assert re.fullmatch(r"t: [\d.]+ms", time)


def test_waiting_does_not_count_as_computing_and_computing_in_pieces_does(experiments):
    sleeping = "import time\n" + MAIN.format("time.sleep(2); await asyncio.sleep(2.5); print('up')")
    result = experiments.run(
        "lab",
        code=f"{sleeping}asyncio.run(main())",
        javascript="setTimeout(console.log, 4500, 'up');",
    )
    assert result["output"] == result["javascript"]["output"] == ["up"]
    pieces = "setInterval(() => { for (const end = Date.now() + 50; Date.now() < end; ); });"
    assert (
        "4 seconds of computing" in experiments.run("lab", javascript=pieces)["javascript"]["error"]
    )


def test_where_two_programs_part_and_why(experiments):
    python = "async def job(): print('job')\nasyncio.create_task(job())\nprint('end')"
    twin = "async function job() { console.log('job'); }\njob();\nconsole.log('end');"
    parted = experiments.run("lab", code=python, javascript=twin)["parting"]
    assert parted["line"] == 1
    assert "“job” is printed in a turn of asyncio’s loop in Python, and straight" in parted["why"]


@pytest.fixture
def hints(experiments):
    return lambda *about: experiments.python(
        f"from microtick_talk.lab.hints import hints; hints(*{about!r})"
    )


@pytest.mark.parametrize(
    ("language", "source", "error", "said"),
    [
        ("python", "const a = 1;", "SyntaxError: invalid syntax", "This looks like JavaScript"),
        ("python", "console.log(1);", "NameError: name 'console'", "This looks like JavaScript"),
        ("javascript", "def f():\n  pass", "SyntaxError: Unexpected", "This looks like Python"),
        ("javascript", "print(1)", "ReferenceError: print is not", "This looks like Python"),
        ("python", "alert(1)", "NameError: name 'alert' is not defined", "“alert” belongs to"),
        (
            "python",
            "from js import document",
            "cannot import name 'document'",
            "“document” belongs to",
        ),
    ],
)
def test_a_program_for_somewhere_else_gets_a_hint(hints, language, source, error, said):
    (hint,) = hints(language, source, error)
    assert hint.startswith(said)


def test_a_plain_mistake_gets_none(hints):
    assert hints("python", "let = 1\nprint(lett)", "NameError: name 'lett' is not defined") == []
    assert hints("python", "print('console.log(1)')", None) == []


def test_a_note_says_where_window_differs_and_only_there(hints):
    assert hints("javascript", "window.addEventListener('unhandledrejection', f)", None) == []
    [note] = hints("javascript", "var a = 1;\nconsole.log(window.a);", None)
    assert "“a” is not" in note
