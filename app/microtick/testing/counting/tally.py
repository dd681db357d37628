"""From the runs of two visits to the figures for one action, as the results file has them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ..explaining.costs import Cost, Site
from ..explaining.differences import STEPS
from ..measuring.probe import Conditions
from ..measuring.record import Record
from ..measuring.sampler import Contestant
from .coverage import Sites
from .run import Run
from .visit import Visit

RENDERING = ("layouts", "styled_elements")
LEAKS = ("leaked_nodes", "leaked_listeners")
FIELDS = (*STEPS, *RENDERING, *LEAKS)

_WARM_UPS = 2  # what opens and closes in turns has then done both once
_COUNTED = 6  # which holds a whole number of any cycle of two or three actions
_CHECKED = slice(1, 4)  # the runs that a short second visit repeats. The first depends on caches
_SEEDS = 0x2545F491, 0x1B873593
_FAST_CLOCK = 4


def _is_periodic(runs: list[Run]) -> bool:
    costs = [(run.steps, run.totals) for run in runs[_WARM_UPS:]]
    return any(costs[period:] == costs[:-period] for period in (2, 3))


async def visit_twice(contestant: Contestant, url: str, conditions: Conditions) -> list[Visit]:
    """The first visit gives the figures. The second shows what varies, or ends early."""
    sites: Sites = {}
    first, second = (Visit(contestant, conditions, sites) for _ in _SEEDS)
    async with first.open(url, seed=_SEEDS[0], clock_speed=1):
        await first.run(_WARM_UPS)
        await first.run_and_find_leaks(_COUNTED)
    if all(run.acted_elsewhere for run in first.runs[_WARM_UPS:]):
        raise ValueError("The action acts on another page. Use the page that it is given.")

    async with second.open(url, seed=_SEEDS[1], clock_speed=_FAST_CLOCK):
        await second.run(_WARM_UPS)
        if first.has_leaked:
            await second.run_and_find_leaks(_COUNTED)
        else:
            await second.run(_CHECKED.stop - _WARM_UPS)
            steps = [[run.steps for run in visit.runs[_CHECKED]] for visit in (first, second)]
            if steps[0] != steps[1] or not _is_periodic(first.runs):
                await second.run(len(first.runs) - len(second.runs))
    return [first, second]


def _for_one_action(total: int) -> float:
    return total // _COUNTED if total % _COUNTED == 0 else round(total / _COUNTED, 2)


def _spread(visits: list[Visit], count: Callable[[Run], int]) -> list[float]:
    """The first visit's mean, and the least and the most that the visits' runs allow."""
    turns = [
        [count(visit.runs[turn]) for visit in visits if turn < len(visit.runs)]
        for turn in range(_WARM_UPS, _WARM_UPS + _COUNTED)
    ]
    return [_for_one_action(sum(map(pick, turns))) for pick in (lambda c: c[0], min, max)]


def _costs(visits: list[Visit], figure: str) -> Iterator[Cost]:
    runs = [run for visit in visits for run in visit.runs[_WARM_UPS:]]
    sites = {site for run in runs for site in run.parts(figure).steps}

    def cost(site: Site) -> Cost:
        calls, *_ = _spread(visits, lambda run: run.parts(figure).calls[site])
        value, low, high = _spread(visits, lambda run: run.parts(figure).steps[site])
        return Cost(site, value, low, high, calls)

    return map(cost, sorted(sites, key=lambda site: (site.file, site.line, site)))


def figures_of(visits: list[Visit]) -> dict[str, Any]:
    runs = [run for visit in visits for run in visit.runs[_WARM_UPS:]]
    steps = [figure for figure in STEPS if all(figure in run.steps for run in runs)]

    leaked = [visit.leaks for visit in visits if visit.leaks]
    listeners = leaked[0].listeners if leaked else {}
    leaking = [Cost(site, *[_for_one_action(count)] * 3) for site, count in listeners.items()]

    def total(figure: str) -> list[float]:
        if figure in LEAKS:
            leaks = [_for_one_action(each.totals[figure]) for each in leaked]
            return [min(leaks), min(leaks), max(leaks)]  # what only one visit kept is no leak
        if figure in RENDERING:
            return _spread(visits, lambda run: run.totals[figure])
        return _spread(visits, lambda run: run.steps[figure].steps.total())

    def frames_with(figure: str) -> list[float]:
        return _spread(visits, lambda run: run.unforced[figure])[1:]

    totals = {figure: total(figure) for figure in (*steps, *RENDERING, *LEAKS * bool(leaked))}
    return {figure: totals[figure][0] if figure in totals else None for figure in FIELDS} | {
        "python": visits[0].python_version,
        "ranges": {figure: spread[1:] for figure, spread in totals.items()},
        "batches": max(run.record.renders for run in runs),
        "frames_with": {figure: frames_with(figure) for figure in RENDERING},
        "functions": {
            figure: [cost.as_row() for cost in _costs(visits, figure)]
            for figure in (*steps, "layouts")
        }
        | {"leaked_listeners": [cost.as_row() for cost in leaking]},
    }


def counted_records(visits: list[Visit]) -> list[Record]:
    return [run.record for run in visits[0].runs[_WARM_UPS:]]
