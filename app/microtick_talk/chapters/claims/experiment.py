"""Runs every experiment that a claim rests on, or every one briefly. One failure stops no other."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

import js
from microtick import Signal
from microtick.timing import FORMAT, environment

from ...contents import CHAPTERS, load
from ...measuring.experiments import (
    EXPERIMENTS,
    Result,
    Run,
    explain,
    perform,
    rehearsed,
    runner_of,
)
from ...measuring.numbers import whole_number
from ...measuring.verdicts import NOISY, Claim, Finding
from ...session_storage import kept

SMALLEST_SCREEN = 1024, 576  # below it, the deck's text is under 16 px
NOT_RUN, FAILED = "not run", "could not run"

# Each experiment's result, or {"failed": why}. Each is replaced when its next run ends.
evidence: Signal[dict[str, Result]] = kept("evidence", {})
stopped_after_s: Signal[int] = kept("evidence.limit", 0)  # if the last run reached its time limit


def all_claims() -> list[Claim]:
    return [claim for name in CHAPTERS for claim in getattr(load(name), "CLAIMS", ())]


def finding(claim: Claim, results: dict[str, Result]) -> Finding:
    if claim.experiment is None or claim.judge is None:
        return Finding(claim.by_reading, claim.explanation)
    if (result := results.get(claim.experiment)) is None:
        return Finding(NOT_RUN, "")
    if "failed" in result:
        return Finding(FAILED, result["failed"])
    try:
        found = claim.judge(result)
    except Exception as error:
        return Finding(FAILED, explain(error))
    return Finding(NOISY, f"The tab was hidden. {found.measured}") if result["hidden"] else found


def record(results: dict[str, Result]) -> Result:
    """What Export writes."""
    return {
        "format": FORMAT,
        "environment": environment(),
        "claims": [
            {
                "source": claim.source,
                "claim": claim.text,
                "experiment": claim.experiment,
                "rule": claim.rule,
                "recorded": claim.recorded,
            }
            | vars(finding(claim, results))
            for claim in all_claims()
        ],
        "experiments": results,
    }


async def _run_each(run: Run, names: Sequence[str], keep: Callable[[str, Result], object]) -> None:
    for done, name in enumerate(names):

        def progress(part: float, _: str, done: int = done) -> None:
            run.progress((done + part) / len(names), f"Experiment {done + 1} of {len(names)}")

        progress(0, "")
        await run.let_page_draw()
        try:
            result = await perform(name, replace(run, progress=progress), {})
        except Exception as error:
            result = {"failed": explain(error)}
        keep(name, result)


async def claims(run: Run, *, limit_s: int | None = None) -> Result:
    """With `limit_s`, the chapters' results count, and the rest is run while time lasts."""
    names = list(dict.fromkeys(claim.experiment for claim in all_claims() if claim.experiment))
    known: dict[str, Result] = {}
    if limit_s is not None:
        limit_s = whole_number(limit_s, "The time limit", most=3600)
        # The chapter runs the loops one at a time, and their claims compare them.
        known = {n: found for n in names if n != "loops" and (found := runner_of(n).result.peek())}
    evidence.value, stopped_after_s.value = evidence.peek() | known, 0
    before = evidence.peek()
    try:
        async with asyncio.timeout(limit_s):
            await _run_each(
                run,
                [name for name in names if name not in known],
                lambda name, result: evidence.update(lambda old: old | {name: result}),
            )
    except asyncio.CancelledError:  # a cancelled run only fills gaps
        evidence.value = evidence.peek() | before
        raise
    except TimeoutError:
        stopped_after_s.value = limit_s or 0
    return record(evidence.peek())


async def preflight(run: Run) -> Result:
    """For each experiment, None if it works and the reason if not. And the screen's size."""
    names = [name for name in EXPERIMENTS if name not in ("claims", "preflight")]
    results: dict[str, Result] = {}
    await _run_each(replace(run, quick=True, unseen=True), names, results.__setitem__)
    problems = {
        name: result.get("failed") or result.get("error") for name, result in results.items()
    }
    rehearsed.value = {name: results[name] for name, why in problems.items() if not why}
    width, height = js.screen.width, js.screen.height
    is_large_enough = width >= SMALLEST_SCREEN[0] and height >= SMALLEST_SCREEN[1]
    return {
        "problems": problems,
        "screen": {"width": width, "height": height, "fits": is_large_enough},
    }
