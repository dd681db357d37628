"""`microtick.run("lab", {code})`, and the Run button."""

from collections import Counter

from microtick import loop

from ..measuring.experiments import Result, Run
from .comparing import parting
from .links import MAX_PROGRAM
from .puzzles import PUZZLES
from .running import Outcome, in_worker, on_page, outcome_of, warm_up

MAX_RUNS = 200


def _check(name: str, program: object) -> None:
    if not isinstance(program, str | None):
        raise ValueError(f"{name} must be text, not {program!r:.60}.")
    if program is not None and len(program) > MAX_PROGRAM:
        raise ValueError(
            f"The program has {len(program):,} characters, and the limit is {MAX_PROGRAM:,}."
        )


def _summary(outcomes: list[Outcome]) -> Result:
    """The first run, and how often each order came up."""
    orders = Counter(tuple(outcome["output"]) for outcome in outcomes)
    return {
        **outcomes[0],
        "error": outcomes[-1]["error"],
        "orders": [{"output": list(order), "count": n} for order, n in orders.most_common()],
    }


async def lab(
    run: Run,
    *,
    code: str | None = None,
    javascript: str | None = None,
    puzzle: str | None = None,
    runs: int = 1,
) -> Result:
    """Runs `code` and `javascript`, or a built-in `puzzle`: by default, the first."""
    _check("code", code)
    _check("javascript", javascript)
    if type(runs) is not int or not 1 <= runs <= MAX_RUNS:
        raise ValueError(f"runs must be a whole number from 1 to {MAX_RUNS}, not {runs!r}.")
    if code is None and javascript is None:
        name = next(iter(PUZZLES)) if puzzle is None else puzzle
        if not isinstance(name, str) or name not in PUZZLES:
            raise ValueError(f"There is no puzzle {name!r}. There are: {', '.join(PUZZLES)}.")
        code, javascript = PUZZLES[name].python, PUZZLES[name].javascript
    elif puzzle is not None:
        raise ValueError("Give either a puzzle or code, not both.")

    in_javascript: list[Outcome] = []
    if puzzle is not None and PUZZLES[puzzle].on_page:
        run.progress(0.5, "Waiting for your click" if PUZZLES[puzzle].real_click else "Running")
        python, in_javascript = ([outcome] for outcome in await on_page(PUZZLES[puzzle]))
    else:
        try:
            python = [outcome_of([])]
            if code and code.strip():
                run.progress(0.2, "Running Python")
                python = await in_worker("python", code, runs, run.progress)
            if javascript and javascript.strip():
                run.progress(0.7, "Running JavaScript")
                in_javascript = await in_worker("javascript", javascript, runs, run.progress)
        finally:
            if not run.quick:  # the pre-flight check goes on to measure, and needs the cores
                loop.spawn(warm_up())
    other = _summary(in_javascript) | {"code": javascript} if in_javascript else None
    parted = (
        parting(python[0]["events"], in_javascript[0]["events"])
        if in_javascript and code and code.strip()
        else None
    )
    return _summary(python) | {"code": code or "", "javascript": other, "parting": parted}
