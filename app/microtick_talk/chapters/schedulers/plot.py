"""Time against the number of updates, on two logarithmic axes."""

import math

from microtick import View, html
from microtick_bench.burst.schedules import SCHEDULES

from ...measuring.comparisons import time_of
from ...measuring.experiments import Result
from ...widgets import table

COLOURS = {"sync": "stack", "microtask": "microtask", "task": "task", "frame": "frame"}
NAMES = {
    "sync": "At once",
    "microtask": "In a microtask",
    "task": "In a task",
    "frame": "In a frame",
}
_DASHES = {"sync": None, "microtask": None, "task": "7 5", "frame": "2 5"}  # not by colour alone
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 345, 12, 232


def plot(result: Result) -> View:
    sizes = [point["updates"] for point in result["points"]]
    series = {
        name: [point["schedules"][name]["until_right"]["median_ms"] for point in result["points"]]
        for name in SCHEDULES
    }
    logs = {name: [math.log10(max(ms, 0.01)) for ms in times] for name, times in series.items()}
    low = math.floor(min(map(min, logs.values())))
    high = max(low + 1, math.ceil(max(map(max, logs.values()))))

    def x(size: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * math.log(size / sizes[0]) / math.log(sizes[-1] / sizes[0])

    def y(power: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (power - low) / (high - low)

    grid = [
        html(t"""
            <path class="grid" d="M{_LEFT} {y(power):.1f}H{_RIGHT}" />
            <text x={_LEFT - 8} y={y(power) + 5} text-anchor="end">{10.0**power:g} ms</text>""")
        for power in range(low, high + 1)
    ]
    labelled = [s for s in sizes[:-1] if x(sizes[-1]) - x(s) > 62] + sizes[-1:]  # none overprints
    ticks = [
        html(t'<text x={x(s)} y={_BOTTOM + 22} text-anchor="middle">{s:,}</text>') for s in labelled
    ]

    def points(powers: list[float]) -> str:
        return " ".join(f"{x(s):.1f},{y(p):.1f}" for s, p in zip(sizes, powers, strict=True))

    lines = [
        html(t"""
            <polyline class={COLOURS[name]} stroke-dasharray={_DASHES[name]}
                points={points(powers)} />""")
        for name, powers in logs.items()
    ]
    legend = [html(t"<b class={colour}>{NAMES[name]}</b>") for name, colour in COLOURS.items()]
    step = result["timer_resolution_ms"]
    rows = [
        (f"{s:,}", *(time_of(times[i], step) for times in series.values()))
        for i, s in enumerate(sizes)
    ]
    return html(t"""
        <figure>
            <figcaption>Time until the DOM is up to date, against the number of updates</figcaption>
            <p class="row legend">{legend}</p>
            <svg class="plot" viewBox="0 0 375 262" aria-hidden="true">{grid}{ticks}{lines}</svg>
        </figure>
        <details class="fold"><summary>As a table</summary>
            {table("The same times", ["Updates", *NAMES.values()], rows)}</details>""")
