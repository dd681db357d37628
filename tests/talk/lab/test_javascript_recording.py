"""The recorder of JavaScript, against the same programs with nobody watching."""

import random
from itertools import pairwise

from microtick_talk.lab.recorder import Replay

WAYS = [
    "{f}();",
    "queueMicrotask({f});",
    "Promise.resolve().then({f});",
    "Promise.resolve().then(() => Promise.resolve()).then({f});",
    "Promise.reject(1).then(() => 0).catch({f});",
    "Promise.all([1, Promise.resolve()]).finally({f});",
    "after(Promise.resolve(), {f});",
    "after(1, {f});",
    "(async () => Promise.resolve())().then({f});",
]
UNOBSERVED = """async (source) => {
  const lines = [];
  new Function("console", source)({ log: (line) => lines.push(String(line)) });
  await new Promise((done) => setTimeout(done));
  return lines;
}"""


def random_program(seed):
    rng = random.Random(seed)
    bodies = [[f"console.log({number});"] for number in range(30)]
    for number in range(1, len(bodies)):
        body = bodies[rng.randrange(number)]
        body.insert(rng.randint(0, len(body)), rng.choice(WAYS).format(f=f"f{number}"))
    functions = (f"function f{n}() {{\n" + "\n".join(body) + "\n}" for n, body in enumerate(bodies))
    return "\n".join(["async function after(x, fn) { await x; fn(); }", *functions, "f0();"])


def test_recording_keeps_the_order_and_shows_each_microtask_at_the_head_of_its_queue(experiments):
    sources = [random_program(seed) for seed in range(24)]
    recordings = experiments.python(f"""
        from microtick_talk.lab.running import in_worker
        [(await in_worker("javascript", source))[0] for source in {sources!r}]""")
    for seed, (source, recorded) in enumerate(zip(sources, recordings, strict=True)):
        assert len(recorded["output"]) == 30, seed
        assert recorded["output"] == experiments.page.evaluate(UNOBSERVED, source), seed
        assert all(e["inferred"] for e in recorded["events"] if e["type"] == "ready"), seed
        replay = Replay(recorded["events"])
        for before, now in pairwise(map(replay.at, range(len(replay)))):
            if now.event["type"] == "start" and now.running.kind != "script":
                assert (before.stack, before.queue("microtask")[:1]) == ([], [now.running]), seed
