"""How late timers are, and what to do about it."""

from functools import partial

from microtick import loop
from microtick.timing import median, now, sample_in_turns, take_turns

from ...browser import block, sleep
from ...measuring.experiments import Result, Run

DELAY_MS = 10
LOADS_MS = (0, 25, 50, 100)
NESTING = 20


async def fires_after(load_ms: float) -> float:
    start = now()
    timer = sleep(DELAY_MS)  # a set_timeout
    block(load_ms)
    await timer
    return now() - start


def expiry(ms: float, load_ms: float) -> Result:
    fired: list[bool] = []
    loop.set_timeout(lambda: fired.append(True), ms)
    deadline = now() + ms
    block(load_ms)
    return {
        "by_timer": bool(fired),
        "by_timestamp": now() > deadline,
    }


async def nested_gaps() -> list[float]:
    await loop.next_task()  # outside any timer, so the nesting starts at nothing
    gaps = []
    for _ in range(NESTING):
        start = now()
        await sleep(0)
        gaps.append(now() - start)
    return gaps


async def timers(run: Run) -> Result:
    samples = 1 if run.quick else 5
    lateness = await take_turns(
        {str(load): partial(lambda ms: loop.spawn(fires_after(ms)), load) for load in LOADS_MS},
        samples=samples,
        between=run.let_page_draw,
        progress=lambda fraction, load: run.progress(fraction, f"Under {load} ms of work"),
    )
    chain = {"nested": lambda: loop.spawn(nested_gaps())}
    nested = (await sample_in_turns(chain, samples=samples, warmups=0))["nested"]
    return {
        "delay_ms": DELAY_MS,
        "fired_after": lateness,
        "expiry": {"lifetime_ms": 50, "load_ms": 150} | expiry(50, 150),
        "nested_gaps_ms": [median(level) for level in zip(*nested, strict=True)],
        "nested_samples_ms": nested,
    }
