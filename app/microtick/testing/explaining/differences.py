"""The text that says which functions cost more than in another result."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from .costs import Cost, costs_in, paired

Result = dict[str, Any]
Pair = tuple[Cost, Cost]

STEPS = {"js_steps": "JavaScript", "python_steps": "Python"}
_MOST_SHOWN = 5
_LEAST_MS = 2
_LEAST_SHARE = 0.03


def number(value: float) -> str:
    """A count for one action, which is a mean, so it may have a fraction."""
    return f"{value:,.0f}" if value >= 100 else f"{round(value, 2):g}"


def change(before: float | None, after: float | None, form: str = "{}") -> str:
    """As a percentage, in `form`, or nothing if there is none."""
    if not before or after is None:
        return ""
    percent = 100 * (after / before - 1)
    return form.format(f"{percent:+.2g}%" if 0 < abs(percent) < 0.1 else f"{percent:+,.1f}%")


def _times(count: float) -> str:
    return "once" if count == 1 else f"{number(count)} times"


def _rise(pair: Pair) -> float:
    """A function that varied comes after every one that surely rose."""
    return pair[1].low - pair[0].high


def _list(title: str, pairs: list[Pair], line: Callable[[Cost, Cost], str]) -> Iterator[str]:
    risen = [pair for pair in pairs if _rise(pair) > 0]
    risen.sort(key=lambda pair: (-_rise(pair), not pair[1].site.name))
    if risen:
        yield from ("", f"{title}:")
        yield from (f"  {line(*pair)}" for pair in risen[:_MOST_SHOWN])
        if len(risen) > _MOST_SHOWN:
            yield f"  and {len(risen) - _MOST_SHOWN:,} more"


def differences(before: Result, after: Result, where: str) -> Iterator[str]:
    """`where` names `before`, as in "on main". If `before` is empty, it lists the costliest."""
    compared = "functions" in before

    def pairs(figure: str) -> list[Pair]:
        return paired(costs_in(before, figure), costs_in(after, figure))

    def amount(old: Cost, new: Cost) -> str:
        return f"{'+' * compared + number(new.value - old.value):>9}"

    def against(old: float, new: float) -> str:
        return (f", as {where}" if old == new else f", and {number(old)} {where}") * compared

    def ran(old: Cost, new: Cost) -> str:
        varied = " (it varied)" * (old.varied or new.varied)
        calls = f"{_times(new.calls)}{against(old.calls, new.calls)}"
        return f"{amount(old, new)}  {new.site} ran {calls}{varied}"

    def forced(old: Cost, new: Cost) -> str:
        layouts = f"{_times(new.value)}{against(old.value, new.value)}"
        return f"{amount(old, new)}  {new.site} forced a layout {layouts}"

    def leaked(old: Cost, new: Cost) -> str:
        return f"{amount(old, new)}  {new.site}"

    def took(old: Cost, new: Cost) -> str:
        was = f", and {old.value:,.1f} {where}" * compared
        return f"{amount(old, new)}  {new.site} took {new.value:,.1f} ms{was}"

    rose = "that rose most" if compared else "by function"
    yield from _list("Forced layouts", pairs("layouts"), forced)
    yield from _list("Leaked listeners", pairs("leaked_listeners"), leaked)
    # A library's steps follow from the app's, and outnumber them. So the app's have their own list.
    for is_library, whose in ((False, "your code"), (True, "libraries")):
        for figure, language in reversed(STEPS.items()):
            own = [pair for pair in pairs(figure) if pair[1].site.is_library == is_library]
            yield from _list(f"{language} steps {rose}, in {whose}", own, ran)
    timed = pairs("cpu_ms")
    least = max(_LEAST_MS, _LEAST_SHARE * sum(new.value for _, new in timed))
    clear = [pair for pair in timed if _rise(pair) >= least]
    yield from _list(f"CPU times {rose}, over all blocks", clear, took)


def what_varied(result: Result) -> list[str]:
    """The functions whose steps differed between the visits, the widest range first."""
    costs = [cost for figure in STEPS for cost in costs_in(result, figure) if cost.varied]
    costs.sort(key=lambda cost: (cost.site.is_library, cost.low - cost.high))
    return [f"{cost.site}: {cost.low:,.8g} to {cost.high:,.8g} steps" for cost in costs]
