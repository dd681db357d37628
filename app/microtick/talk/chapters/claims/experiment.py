"""Runs every experiment that a claim rests on, or every one briefly. One failure stops no other."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from microtick import Signal

from ....timing import FORMAT, environment
from ...experiments import EXPERIMENTS, Result, Run, explain, perform
from ...verdicts import EXPLAINED, NOISY, Claim, Finding
from .. import TITLES, load

NOT_RUN, FAILED = "not run", "could not run"

# Each experiment's result, or {"failed": why}. It fills as they end, and outlasts a cancel.
evidence: Signal[dict[str, Result]] = Signal({})


def all_claims() -> list[Claim]:
    return [claim for name in TITLES for claim in getattr(load(name), "CLAIMS", ())]


def finding(claim: Claim, results: dict[str, Result]) -> Finding:
    if claim.experiment is None or claim.judge is None:
        return Finding(EXPLAINED, claim.explanation)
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
            {"source": claim.source, "claim": claim.text, "experiment": claim.experiment}
            | vars(finding(claim, results))
            for claim in all_claims()
        ],
        "experiments": results,
    }


async def _run_each(run: Run, names: Sequence[str], keep: Callable[[str, Result], object]) -> None:
    for done, name in enumerate(names):

        def progress(part: float, _: str, done: int = done, name: str = name) -> None:
            run.progress((done + part) / len(names), f"{name} ({done + 1} of {len(names)})")

        progress(0, "")
        await run.let_page_draw()
        try:
            result = await perform(name, replace(run, progress=progress), {})
        except Exception as error:
            result = {"failed": explain(error)}
        keep(name, result)


async def claims(run: Run) -> Result:
    names = list(dict.fromkeys(claim.experiment for claim in all_claims() if claim.experiment))
    evidence.value = {}
    await _run_each(
        run, names, lambda name, result: evidence.update(lambda old: old | {name: result})
    )
    return record(evidence.peek())


async def preflight(run: Run) -> Result:
    """Each experiment's name, with None if it works and the reason if not."""
    names = [name for name in EXPERIMENTS if name not in ("claims", "preflight")]
    results: dict[str, Result] = {}
    await _run_each(replace(run, quick=True), names, results.__setitem__)
    return {
        "problems": {
            n: result.get("failed") or result.get("error") for n, result in results.items()
        }
    }
