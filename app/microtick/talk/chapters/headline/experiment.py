"""The talk's benchmark: three paragraphs, written many times each."""

from functools import partial
from typing import Any

import js

from ....contests.burst.contestants import LANGUAGES, MODES, counted
from ....contests.page import scratch_paragraphs
from ....contests.responsiveness import page_activity
from ....timing import fit, take_turns
from ...experiments import Result, Run
from ...numbers import duration, one_of, whole_number

MOST_UPDATES = 10_000_000
LONGEST_FREEZE_MS = 60_000


async def time_of(
    language: str, mode: str, paragraphs: list[Any], prop: str, updates: int
) -> float:
    return float((await counted(language, mode, paragraphs, prop, updates))["ms"])


def read_updates(typed: object) -> int:
    return whole_number(typed, "The number of updates", most=MOST_UPDATES)


async def _expected_ms(language: str, mode: str, prop: str, updates: int) -> float:
    """Warms up on other elements, and scales the time that it took."""
    with scratch_paragraphs(3) as paragraphs:
        timed = partial(time_of, language, mode, paragraphs, prop)
        size = await fit(timed, 40, least=min(updates, 200), most=updates)
        return await timed(size) * updates / size


async def headline(
    run: Run,
    *,
    mode: str = "both",
    language: str = "python",
    updates: int | str = 1_000_000,
    prop: str = "textContent",
) -> Result:
    """One run for each mode asked for, on the page's own paragraphs."""
    count = read_updates(updates)
    count = 1000 if run.quick else count
    modes = MODES if one_of(mode, "The mode", (*MODES, "both")) == "both" else (mode,)
    one_of(language, "The language", LANGUAGES)
    one_of(prop, "The property", ("textContent", "innerHTML"))
    paragraphs = [js.document.getElementById(f"paragraph-{n}") for n in (1, 2, 3)]
    result: Result = {"language": language, "updates": count, "prop": prop}
    for done, chosen in enumerate(modes):
        expected = await _expected_ms(language, chosen, prop, count)
        if expected > LONGEST_FREEZE_MS:
            raise ValueError(
                f"That would freeze this page for about {duration(expected)}, and the limit is "
                f"{LONGEST_FREEZE_MS // 1000} s. Choose fewer updates."
            )
        run.progress(done / len(modes), f"The page will now freeze for about {duration(expected)}.")
        await run.let_page_draw()
        async with page_activity() as recorded:
            measured = await counted(language, chosen, paragraphs, prop, count)
        result[chosen] = measured | {
            "longest_gap_ms": recorded.longest_gap,
            "expected_ms": expected,
        }
    return result


async def talk_runs(run: Run) -> Result:
    """The talk's runs as it made them, with innerHTML, sampled at a size that fits a budget."""
    with scratch_paragraphs(3) as three:

        def timed(language: str, mode: str, count: int, updates: int) -> Any:
            return time_of(language, mode, three[:count], "innerHTML", updates)

        slowest = partial(timed, "python", "blocking", 3)
        size = await fit(slowest, 20 if run.quick else 250, least=200, most=100_000)
        sizes = {
            "one": size // 10,
            "three": size // 10,
            "batched": size if run.quick else 1_000_000,
        }
        times = await take_turns(
            {
                "one": partial(timed, "javascript", "blocking", 1, sizes["one"]),
                "three": partial(timed, "javascript", "blocking", 3, sizes["three"]),
                "batched": partial(timed, "javascript", "batched", 3, sizes["batched"]),
                **{
                    f"{language} {mode}": partial(timed, language, mode, 3, size)
                    for language in LANGUAGES
                    for mode in MODES
                },
            },
            samples=1 if run.quick else 5,
            budget_ms=4000,
            between=run.let_page_draw,
            progress=run.progress,
        )
    return {"updates": size, "other_sizes": sizes, "times": times}
