"""The claims' rules, on fixed samples, where one verdict is right."""

import pytest
from microtick.timing import summary
from microtick_talk.measuring.verdicts import CAVEAT, FAILS, HOLDS, NOISY

# Each claim's run, with the updates of a sample that is a hundredth of the quoted size.
QUOTED = [
    ("one", 1000, 135),
    ("three", 1000, 394),
    ("javascript blocking", 10_000, 3700),
    ("batched", 10_000, 61),
]


@pytest.mark.parametrize(
    ("factors", "step", "verdict"),
    [
        ([1, 1, 1], 0.005, HOLDS),
        ([1.9, 1.9, 1.9], 0.005, HOLDS),
        ([0.55, 0.55, 0.55], 0.005, HOLDS),
        ([2.2, 2.2, 2.2], 0.005, CAVEAT),
        ([0.4, 0.4, 0.4], 0.005, CAVEAT),
        ([11, 11, 11], 0.005, FAILS),
        ([0.09, 0.09, 0.09], 0.005, FAILS),
        ([1, 1], 0.005, NOISY),  # too few samples
        ([0.2, 0.2, 1, 4, 4], 0.005, NOISY),  # too wide a spread
        ([1, 1, 1], 5, NOISY),  # too coarse a clock
    ],
)
def test_a_time_is_scaled_up_and_holds_within_a_factor_of_two(experiments, factors, step, verdict):
    result = {
        "updates": 10_000,
        "other_sizes": {name: size for name, size, _ in QUOTED if name != "javascript blocking"},
        "times": {
            name: summary([ms / 100 * factor for factor in factors]) for name, _, ms in QUOTED
        },
        "timer_resolution_ms": step,
    }
    judged = experiments.python(f"""
        from microtick_talk.chapters.headline import CLAIMS
        [claim.judge({result!r}).verdict for claim in CLAIMS[:4]]""")
    assert judged == [verdict] * 4


# Each experiment's recorded result, and the run on Node, changed so that every claim is wrong.
REFUTED = """
import copy
from microtick.timing import summary
from microtick_talk import recorded
from microtick_talk.chapters.claims.experiment import all_claims, finding

results = {c.experiment: copy.deepcopy(recorded.result(c.experiment)) for c in all_claims() if c.experiment}
alike = summary([50_000] * 9)
node = recorded.load("node")
for row in node["variants"]:
    row.update(alike)
node["mistakes"]["times"] = dict.fromkeys(node["mistakes"]["times"], alike)
node["queue_order"] = {"callback": ["setImmediate", "process.nextTick"]}
runs = results["talk-runs"]
runs["times"] = dict.fromkeys(runs["times"], alike)
runs["other_sizes"]["batched"] = runs["updates"]
results["runtime"] |= {"interruptions": 1, "orders": [{"order": ["timer 1"]}]}
for name in results["runtime"]["globals"]:
    name["worker"] = True
results["windows"]["ticks"] = {"same_site": 0, "sandboxed": 0}
results["timers"]["fired_after"]["100"] = summary([10] * 5)
results["timers"]["expiry"]["by_timer"] = True
for run in results["loops"]["loops"].values():
    run["frames_during"] = 60
results["checkpoints"]["before_the_frame"] = False
for run in results["schedulers"]["burst"]["schedules"].values():
    run["until_right"] = alike
results["schedulers"]["stale_read"]["before"] = "new"
for run in results["signal-costs"]["times"]:
    results["signal-costs"]["times"][run] = alike
try:
    verdicts = {c.text: finding(c, results).verdict for c in all_claims() if c.experiment}
finally:
    recorded.load.cache_clear()
verdicts
"""


def test_every_rule_can_fail(experiments):
    verdicts = experiments.python(REFUTED)
    assert len(verdicts) > 25
    assert {claim: verdict for claim, verdict in verdicts.items() if verdict != FAILS} == {}
