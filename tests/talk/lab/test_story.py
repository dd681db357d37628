"""What the replay tells of a program, step by step."""

import pytest
from microtick_talk.lab.recorder import Replay

TELLING = """
    import asyncio
    from microtick_talk.lab.recorder import Recording, Replay
    from microtick_talk.figure.ring import PARTS
    from microtick_talk.figure.wording import narrate
    from microtick_talk.lab.running import in_worker
    events = []
    if {language!r} == "javascript":
        events = (await in_worker("javascript", {source!r}))[0]["events"]
    else:
        Recording({source!r}, events.append)
    while not events or events[-1]["type"] != "done":
        await asyncio.sleep(0.02)
    replay = Replay(events)
    [events, [narrate(replay.at(step), PARTS) for step in range(len(replay))]]"""


@pytest.fixture
def told(experiments):
    """A program's moments, each with its sentence."""

    def tell(language, source):
        events, story = experiments.python(TELLING.format(language=language, source=source))
        replay = Replay(events)
        return [(replay.at(step), sentence) for step, sentence in enumerate(story)]

    return tell


def of_type(steps, *types):
    return [(now, sentence) for now, sentence in steps if now.event["type"] in types]


@pytest.mark.parametrize("start", ["asyncio.run(main())", "asyncio.create_task(main())"])
def test_a_task_that_awaits_is_paused_until_it_ends(told, start):
    steps = told("python", f"async def main():\n    await asyncio.sleep(0)\n{start}")
    ends = [said for now, said in of_type(steps, "end") if now.subject.name == "main"]
    assert [said.partition(",")[0] for said in ends] == [
        "`main` is paused",
        "`main` has left the *stack*",
    ]


def test_what_the_engine_resumes_is_no_listener(told):
    source = """
        async function* inner() { yield 1; yield 2; }
        async function* outer() { yield* inner(); }
        const queued = inner();
        queued.next(); queued.next();
        for await (const n of outer()) console.log(n);
        await { then(resolve) { resolve(); } };"""
    starts = of_type(told("javascript", source), "start")[1:]
    assert {now.running.place for now, _ in starts} == {"microtask"}
    assert "The *stack* is empty, so the oldest *microtask* runs: the rest of `inner`." in [
        said for _, said in starts
    ]


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("javascript", "queueMicrotask(() => console.log(1));\nthrow new Error('no');"),
        ("javascript", "setTimeout(() => {\nqueueMicrotask(() => console.log(1)); null.x; });"),
        ("python", "queue_microtask(lambda: print(1))\n1 / 0\nawait next_task()"),
    ],
)
def test_an_error_comes_before_the_microtasks(told, language, source):
    (error, said), (printing, _) = of_type(told(language, source), "error", "print")
    assert (said[:7], error.output, printing.output) == ("Line 2:", [], ["1"])


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("javascript", "Promise.resolve()\n.then(() => {\n})\n.then(() => 2)\n.catch(() => 3);"),
        ("python", "(Promise.resolve()\n.then(lambda _:\n1)\n.then(lambda _: 2)\n.catch(print))"),
    ],
)
def test_each_link_of_a_chain_has_its_own_line(told, language, source):
    jobs = {now.subject.number: now.subject for now, _ in told(language, source) if now.subject}
    assert [job.line for job in jobs.values() if job.kind != "script"] == [2, 4, 5]


BLOCKING = {
    "python": """set_timeout(lambda: print("timer"), 0)
def add(a, b): return a + b
def block(total):
    for i in range(300_000):
        total = add(total, i)
    print(total)
block(0)""",
    "javascript": """setTimeout(() => console.log("timer"), 0);
const add = (a, b) => a + b;
function block(total) {
  for (let i = 0; i < 300_000; i++)
    total = add(total, i);
  console.log(total); }
block(0);""",
}


@pytest.mark.parametrize("language", BLOCKING)
def test_a_long_loop_is_one_step_and_the_timer_is_seen_to_wait_for_it(told, language):
    steps = told(language, BLOCKING[language])
    assert len(steps) < 30
    (_, said), (total, _), (timer, _) = of_type(steps, "fold", "print", "cut")
    assert "in too many steps to show" in said
    assert (total.stack, len(total.queue("task"))) == ([("<module>", 7), ("block", 6)], 1)
    assert (timer.output, timer.running.kind, timer.line) == (
        ["44999850000", "timer"],
        "timeout",
        1,
    )


def test_a_javascript_loop_that_only_computes_is_folded_with_its_time(told):
    source = "let sum = 0;\nfor (let i = 0; i < 5e7; i++)\n  sum += i;\nconsole.log(sum);"
    steps = of_type(told("javascript", source), "line", "fold", "print")
    assert [(now.event["type"], now.line) for now, _ in steps] == [
        *[("line", line) for line in (1, 2, 3)],
        ("fold", 3),
        ("print", 4),
    ]
    assert steps[3][0].event["ms"] > 5


def test_a_fold_counts_its_writes_and_many_loops_fit_in_the_trace(told):
    source = """n = Signal(0)
Effect(lambda: n.value)
for turn in range(100):
    for i in range(100):
        n.value += 1
    print(turn)"""
    story = [said for _, said in told("python", source)]
    assert "The *stack* is empty, so one flush runs for 10,000 writes." in story


def test_after_a_fold_under_asyncio_the_stack_is_the_task_s_own(told):
    source = (
        "async def main():\n    for i in range(999):\n        i\n    print(i)\nasyncio.run(main())"
    )
    ((now, _),) = of_type(told("python", source), "print")
    assert now.stack == [("main", 4)]


@pytest.mark.parametrize(
    ("language", "source"),
    [
        (
            "python",
            "from microtick.loop import Promise\ndef oops(e): print(e)\ndef tidy(): pass\n"
            "Promise.resolve().catch(oops).finally_(tidy)",
        ),
        (
            "javascript",
            "function oops() {}\nfunction tidy() {}\nPromise.resolve().catch(oops).finally(tidy)",
        ),
    ],
)
def test_a_handler_that_is_skipped_is_told_so_and_finally_has_its_name(told, language, source):
    steps = told(language, source)
    assert [sentence for _, sentence in of_type(steps, "skip")] == [
        "But `oops` is not called, because the *promise* was not rejected."
    ]
    assert "tidy" in [now.subject.name for now, _ in of_type(steps, "start")]
