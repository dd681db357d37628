"""Judges one result of count_work against another."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...timing.verdicts import NOISY
from ..counting.tally import FIELDS, RENDERING
from ..explaining.costs import Cost, Site, costs_in, paired
from ..explaining.differences import STEPS

Result = dict[str, Any]

WORSE, BETTER, UNCHANGED = "worse", "better", "unchanged"
_JS_CALLS = "js_calls"  # what is left of js_steps between two browsers


@dataclass(frozen=True)
class Row:
    figure: str
    before: float | None
    after: float | None
    verdict: str = ""  # nothing if it is only shown


def _sure_rise(old: Cost, new: Cost) -> float:
    """What has varied must rise by more than it varied, and by half. Two visits say no more."""
    rise, width = new.low - old.high, max(old.high - old.low, new.high - new.low)
    return rise if rise > (max(width, old.high / 2) if width else 0) else 0


def _sure_change(pairs: list[tuple[Cost, Cost]]) -> float:
    return sum(_sure_rise(old, new) - _sure_rise(new, old) for old, new in pairs)


def _parts(result: Result, figure: str) -> list[Cost]:
    if figure in STEPS:
        return costs_in(result, figure)
    if figure == _JS_CALLS:
        return [
            Cost(cost.site, *(cost.calls * steps / (cost.value or 1) for steps in cost[1:4]))
            if cost.varied
            else Cost(cost.site, cost.calls, cost.calls, cost.calls)
            for cost in costs_in(result, "js_steps")
        ]
    return [Cost(Site(figure), result[figure], *result["ranges"][figure])]


def _from_more_frames(old: Result, new: Result, figure: str) -> float:
    """How much more of a figure the same code may need, because its frames fell differently.

    If the page writes in several batches, or animates, each frame more may repeat all the work.
    """
    if figure not in RENDERING:
        return 0
    fewest, most = old["frames_with"][figure]
    if old["batches"] <= 1 and most <= 1:
        return 0
    more_frames = max(0, new["frames_with"][figure][1] - fewest)
    return float(more_frames * (1 if figure == "layouts" else old["ranges"][figure][1]))


def _row(old: Result, new: Result, figure: str, by: float) -> Row:
    pairs = paired(_parts(old, figure), _parts(new, figure))
    before, after = (sum(pair[side].value for pair in pairs) for side in (0, 1))
    change = _sure_change(pairs)
    allowed = by * before + 0.1  # the means are rounded, and one in six actions is 0.17
    # Whatever the frames did, a line that surely forces more layouts has added those.
    forced = _sure_change(paired(costs_in(old, figure), costs_in(new, figure))) * (
        figure == "layouts"
    )
    if forced > allowed or change > allowed + _from_more_frames(old, new, figure):
        verdict = WORSE
    elif after - before > allowed:
        verdict = NOISY
    else:
        verdict = BETTER if -change > allowed + _from_more_frames(new, old, figure) else UNCHANGED
    return Row(figure, old.get(figure, before), new.get(figure, after), verdict)


def _not_comparable(old: Result, new: Result) -> Iterator[tuple[tuple[str, ...], str]]:
    if old["browser"] != new["browser"]:
        yield (
            ("js_steps", *RENDERING, "leaked_nodes"),
            f"The browser was {old['browser']}, and is now {new['browser']}. So only the calls of "
            "JavaScript functions, Python's steps and leaked listeners are judged.",
        )
    if old["python"] != new["python"]:
        yield (
            ("python_steps",),
            f"The page's Python was {old['python'] or 'absent'}, and is now "
            f"{new['python'] or 'absent'}. So its steps are not judged.",
        )


def judged(old: Result, new: Result, by: float) -> tuple[list[Row], list[str]]:
    """A row for each figure, and notes on those that cannot be judged. `by` is a fraction."""
    reasons = dict(_not_comparable(old, new))
    shown_only = {figure for figures in reasons for figure in figures}
    rows = [_row(old, new, _JS_CALLS, by)] if "js_steps" in shown_only else []
    for figure in FIELDS:
        if figure in shown_only or None in (old[figure], new[figure]):
            rows.append(Row(figure, old[figure], new[figure]))
        else:
            rows.append(_row(old, new, figure, by))
    return [row for row in rows if (row.before, row.after) != (None, None)], [*reasons.values()]
