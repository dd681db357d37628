"""What `microtick bench` prints."""

import json
from collections.abc import Sequence

from microtick_bench.run import measure

from ..build.problems import say
from ..testing.browser.chromium import chromium
from ..timing import FORMAT, as_text


def run_and_print(names: Sequence[str], *, samples: int | None, reads: int, as_json: bool) -> None:
    reports = []
    with chromium() as browser:
        for done, name in enumerate(names):
            say(f"running {name} ({done + 1} of {len(names)})")
            reports.append(measure(browser, name, samples, reads))
            if not as_json:
                print(as_text(reports[-1]), end="\n\n", flush=True)
    if as_json:
        print(json.dumps(reports[0] if len(names) == 1 else {"format": FORMAT, "reports": reports}))
    elif len(names) > 1:
        goals = [(result["benchmark"], goal) for result in reports for goal in result["targets"]]
        print(f"{sum(goal['met'] is True for _, goal in goals)} of {len(goals)} targets met")
        for name, goal in goals:
            if not goal["met"]:
                print(
                    f"  {'missed' if goal['met'] is False else 'not run'}: {name}, {goal['name']}"
                )
