"""The talk's four timing claims, judged on fixed samples, where one verdict is right."""

import pytest
from microtick.timing import summary
from microtick_talk.measuring.verdicts import CAVEAT, HOLDS, NOISY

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
