"""The article's benchmark in this browser, its two withdrawn mistakes, and what await blocks."""

from functools import partial

from microtick import loop
from microtick.timing import fit, now
from microtick_bench.reads.contest import Contest
from microtick_bench.reads.in_browser import SAFE_AT_ONCE, compare_all, open_contest
from microtick_bench.responsiveness import page_activity

from ...measuring.experiments import Result, Run
from ...measuring.numbers import whole_number

MOST_READS = 100_000
_QUICK_READS = 5
_SHARE_FOR_SAMPLES = 0.6  # the rest goes to warming up, and to a frame between samples
_SAMPLES_IN_A_RUN = 240  # 38 variants, five times, and room for those that are slower


async def _size(run: Run, contest: Contest, reads: object, budget_ms: float) -> int:
    """The number of reads that was asked for, or else as many as fit the budget one by one."""
    if reads is not None:
        return whole_number(reads, "The number of reads", most=MOST_READS)
    if run.quick:
        return _QUICK_READS
    timed = partial(contest.time, "python", "await", "sequential")
    await timed(20)  # the first reads are the slowest
    return await fit(timed, budget_ms, least=20, most=10_000)


async def callbacks(
    run: Run,
    *,
    reads: int | str | None = None,
    samples: int | None = None,
    at_once: int = SAFE_AT_ONCE,
    limit_s: int = 20,
) -> Result:
    """Every variant and control. What is not given, of `reads` and `samples`, fits `limit_s`."""
    whole_ms = 1000 * whole_number(limit_s, "The time limit", most=3600)
    limit_ms: float | None = whole_ms * _SHARE_FOR_SAMPLES
    if samples is None:
        samples = 1 if run.quick else 5
    else:
        samples, limit_ms = whole_number(samples, "The number of samples", most=100), None
    at_once = whole_number(at_once, "The cap on reads in flight", most=MOST_READS)
    async with open_contest(at_once) as contest:
        return await compare_all(
            contest,
            await _size(run, contest, reads, min(120, whole_ms / _SAMPLES_IN_A_RUN)),
            samples=samples,
            limit_ms=limit_ms,
            between=loop.next_task if run.quick else run.let_page_draw,
            progress=lambda fraction, _: run.progress(fraction, "Reading in each style, in turns"),
        )


async def mistakes(run: Run, *, reads: int | str | None = None) -> Result:
    """An early clock, and parallel against sequential: both on purpose."""
    async with open_contest() as contest:
        size = await _size(run, contest, reads, 200)
        run.progress(0.2, "Measuring wrongly, then rightly")
        measured = await contest.mistakes(size, 1 if run.quick else 3, run.let_page_draw)
    return measured | {"file": contest.file.kind}


async def awaiting(run: Run, *, reads: int | str | None = None) -> Result:
    """The frames and timers that get through while Python awaits, and while it really blocks."""
    async with open_contest() as contest:
        size = await _size(run, contest, reads, 1500)
        run.progress(0.1, "Awaiting: watch the ball")
        async with page_activity() as recorded:
            began = recorded.since()
            await contest.time("python", "await", "sequential", size)
            awaited = began, recorded.since()
            run.progress(0.6, "Blocking: watch the ball")
            await run.let_page_draw()
            began = recorded.since()
            until = now() + min(awaited[1] - awaited[0], 2000)
            while now() < until:
                pass
            blocked = began, recorded.since()

    def during(began: float, ended: float) -> Result:
        return {
            "ms": ended - began,
            "frames_ms": [at - began for at in recorded.frames if began < at < ended],
            "timers": sum(began < at < ended for at in recorded.timers),
        }

    return {"reads": size, "await": during(*awaited), "blocking": during(*blocked)}
