"""The same program in Python and in JavaScript must log the same lines in the same order."""

import textwrap

import js
from inside.harness import same
from inside.programs import MOST_TIMERS, Program
from microtick import loop
from microtick.loop._jobs import queues
from pyodide.ffi import create_proxy

API = js.eval("""({
    after(ticks) {
        let promise = Promise.resolve(ticks);
        while (ticks--) promise = promise.then((x) => x);
        return promise;
    },
})""")

RUN = js.eval("""(source, api) => {
    const lines = [];
    const as_text = (x) => {
        if (x instanceof Error) return x instanceof TypeError ? "!cycle" : `!${x.message}`;
        return Array.isArray(x) ? `[${x.map(as_text)}]` : `${x}`;
    };
    const log = (name, x) => void lines.push(x === undefined ? name : `${name} ${as_text(x)}`);
    new Function("log", "api", source)(log, api);
    return lines;
}""")


def as_text(x):
    if isinstance(x, list):
        return f"[{','.join(map(as_text, x))}]"
    if isinstance(x, Exception):
        return f"!{'cycle' if isinstance(x, TypeError) else x}"
    return "undefined" if x is None else str(x)


def python(source):
    lines = []

    def log(name, x=None):
        lines.append(name if x is None else f"{name} {as_text(x)}")

    names = {"log": log, "api": API, "loop": loop, "Promise": loop.Promise}
    exec(textwrap.dedent(source), names | {"js": js, "create_proxy": create_proxy})
    return lines


async def observe(run, timers, frames):
    """What `run` logs, when it starts in a task of its own and all that it queued has run."""
    await loop.next_task()
    lines = run()
    for _ in range(frames):
        await loop.Promise(lambda done, _: loop.request_frame(done))
    for _ in range(timers + 1):
        await loop.next_task()
        await loop.Promise(lambda done, _: loop.set_timeout(done))
    return list(lines)


async def agree(py, javascript, *, timers=0, frames=0):
    expected = await loop.spawn(observe(lambda: RUN(javascript, API), timers, frames))
    actual = await loop.spawn(observe(lambda: python(py), timers, frames))
    assert actual == expected, f"{actual} != {expected}\n{py}\n{javascript}"
    return actual


async def random_programs(seeds):
    """How many lines they logged. Rejections that they leave unhandled are theirs to keep."""
    ignore = js.eval("""() => {
        const { process } = globalThis;
        const ignore = (event) => event?.preventDefault?.();
        if (process) process.on("unhandledRejection", ignore);
        else addEventListener("unhandledrejection", ignore);
        return () => process?.off("unhandledRejection", ignore) ??
            removeEventListener("unhandledrejection", ignore);
    }""")()
    report, queues.reportRejection = queues.reportRejection, lambda _: None
    try:
        lines = 0
        for seed in seeds:
            program = Program(seed)
            assert program.timers <= MOST_TIMERS
            lines += len(await agree(program.python, program.javascript, timers=program.timers))
        await loop.next_task()
        return lines
    finally:
        queues.reportRejection = report
        ignore()


async def test_random_programs():
    assert await random_programs(range(25)) > 250


async def test_two_chains_interleave():
    order = await agree(
        """
        for name in "ab":
            p = Promise.resolve()
            for i in range(3):
                p = p.then(lambda _, text=f"{name}{i}": log(text))
        """,
        """for (const name of "ab") {
            let p = Promise.resolve();
            for (let i = 0; i < 3; i++) p = p.then(() => log(name + i));
        }""",
    )
    same(order, ["a0", "b0", "a1", "b1", "a2", "b2"])


async def test_a_microtask_runs_between_two_timers():
    order = await agree(
        """
        loop.set_timeout(lambda: (log("first"), loop.queue_microtask(lambda: log("microtask"))))
        loop.set_timeout(lambda: log("second"))
        log("script")
        """,
        """setTimeout(() => { log("first"); queueMicrotask(() => log("microtask")); });
        setTimeout(() => log("second"));
        log("script");""",
    )
    same(order, ["script", "first", "microtask", "second"])


TICKS_PY = """
p = Promise.resolve()
for i in range(1, 5):
    p = p.then(lambda _, i=i: log("tick", i))
"""
TICKS_JS = """
let p = Promise.resolve();
for (let i = 1; i < 5; i++) p = p.then(() => log("tick", i));
"""


async def ticks_before(py, javascript):
    order = await agree(TICKS_PY + textwrap.dedent(py), TICKS_JS + javascript)
    return order.index("done")


async def test_return_promise_takes_a_tick_more_than_return_await_promise():
    ticks = [
        await ticks_before(
            f"""
            async def f(): return {word} Promise.resolve()
            loop.spawn(f()).then(lambda _: log("done"))
            """,
            f"""async function f() {{ return {word} Promise.resolve(); }}
            f().then(() => log("done"));""",
        )
        for word in ("", "await")
    ]
    same(ticks, [3, 2])


async def test_await_spawn_takes_a_tick_and_a_bare_await_none():
    py = """
        async def f(): pass
        async def g():
            await {}
            log("done")
        loop.spawn(g())
        """
    javascript = "async function f() {{}}; (async () => {{ {}; log('done'); }})();"
    same(await ticks_before(py.format("loop.spawn(f())"), javascript.format("await f()")), 1)
    same(await ticks_before(py.format("f()"), javascript.format("f()")), 0)


LOOP_PY = """
loop.set_timeout(lambda: log("timer"))
if hasattr(js, "document"):
    loop.request_frame(lambda: log("frame"))
def step(n):
    if n == {steps}: log("loop ended")
    else: {again}
step(0)
"""
LOOP_JS = """
setTimeout(() => log("timer"));
if (globalThis.document) requestAnimationFrame(() => log("frame"));
const step = (n) => n === {steps} ? log("loop ended") : void {again};
step(0);
"""


async def test_a_promise_loop_lets_no_timer_or_frame_through():
    py = LOOP_PY.format(steps=10_000, again="Promise.resolve(n + 1).then(step)")
    javascript = LOOP_JS.format(steps=10_000, again="Promise.resolve(n + 1).then(step)")
    frames = hasattr(js, "document")
    for run in (lambda: python(py), lambda: RUN(javascript, API)):
        first, *rest = await loop.spawn(observe(run, 0, frames))
        same((first, sorted(rest)), ("loop ended", ["frame"] * frames + ["timer"]))


async def test_the_same_loop_on_timers_lets_them_through():
    waiting, steps = {"timer"}, 0
    loop.set_timeout(lambda: waiting.remove("timer"))
    if hasattr(js, "document"):
        waiting.add("frame")
        loop.request_frame(lambda: waiting.remove("frame"))
    while waiting and steps < 2000:
        await loop.Promise(lambda done, _: loop.set_timeout(done))
        steps += 1
    same(waiting, set())
