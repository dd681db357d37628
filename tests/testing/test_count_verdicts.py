"""How one result of count_work is judged against another."""

import random

import pytest
from microtick.testing import Work
from microtick.testing.explaining.costs import Cost, Site, paired
from microtick.testing.judging import baseline
from microtick.timing.verdicts import NOISY


def function(name, value, low=None, high=None, *, calls=1, line=1, size=10, file="app.js"):
    spread = (value if end is None else end for end in (low, high))
    return Cost(Site(name, file, line, False, size), value, *spread, calls)


def result(*functions, layouts=1, frames=1, batches=1, styled=10, ms=50, **more):
    counts = {
        "layouts": layouts,
        "styled_elements": styled,
        "leaked_nodes": 0,
        "leaked_listeners": 0,
    }
    steps = [sum(cost[part] for cost in functions) for part in (1, 2, 3)]
    return (
        counts
        | {
            **{
                "test": "t",
                "kind": "count_work",
                "name": None,
                "browser": "chromium 1",
                "python": None,
            },
            **{
                "js_steps": steps[0],
                "python_steps": None,
                "batches": batches,
                "pace": {"ms": [ms] * 6},
            },
            "ranges": {name: [n, n] for name, n in counts.items()} | {"js_steps": steps[1:]},
            "frames_with": dict.fromkeys(("layouts", "styled_elements"), (frames, frames)),
            "functions": {"js_steps": [cost.as_row() for cost in functions]},
        }
        | more
    )


def change(old, new):
    [found] = baseline.changes(
        *({"format": 3, "environment": {}, "results": [r]} for r in (old, new))
    )
    return found


STEADY = function("sort", 10_000)


@pytest.mark.parametrize(
    ("old", "new", "group"),
    [
        (result(STEADY), result(function("sort", 10_100)), "worse"),
        (result(STEADY), result(function("sort", 10_020)), "unchanged"),
        (result(STEADY), result(function("sort", 9_900)), "better"),
        (result(STEADY), result(function("sort", 9_900), ms=850), NOISY),
        (result(STEADY), result(STEADY, ms=850), "unchanged"),  # as on a busy machine
        (*(result(STEADY, pace={"timers_left": [n] * 6}) for n in (0, 1)), NOISY),
        # An animation on a faster machine, and on a slower one.
        (result(function("tick", 20, 5, 20)), result(function("tick", 700, 175, 700)), NOISY),
        (result(function("tick", 700, 175, 700)), result(function("tick", 20, 5, 20)), "unchanged"),
        (
            result(STEADY, function("tick", 700, 175, 700)),
            result(function("sort", 10_100), function("tick", 20, 5, 20)),
            "worse",
        ),
        # Time slicing that only a slow machine needs, and random data.
        (result(STEADY), result(STEADY, function("pause", 300, 300, 1200)), NOISY),
        (
            result(function("sort", 1000, 1000, 1001)),
            result(function("sort", 1040, 1040, 1041)),
            NOISY,
        ),
        (
            result(function("sort", 1000, 980, 1020)),
            result(function("sort", 2000, 1960, 2040)),
            "worse",
        ),
        # Frames may fall between batches of writes, but there is nothing between one batch.
        (
            result(STEADY, batches=2),
            result(STEADY, batches=2, layouts=2, frames=2, styled=20),
            NOISY,
        ),
        (result(STEADY, batches=2), result(STEADY, batches=2, layouts=2), "worse"),
        (result(STEADY), result(STEADY, layouts=2, frames=2), "worse"),
    ],
)
def test_only_a_sure_rise_is_worse(old, new, group):
    assert change(old, new).group == group


def test_a_forced_layout_is_worse_beside_an_animation_too():
    old, new = result(STEADY, layouts=18, frames=18), result(STEADY, layouts=24, frames=19)
    new["functions"]["layouts"] = [function("onClick", 5).as_row()]
    assert "+5  onClick at app.js:1 forced a layout 5 times" in change(old, new).explanation[1]
    assert change(old, new).group == "worse"


def test_a_test_that_failed_before_its_result_is_worse_and_not_gone():
    files = ({"format": 3, "environment": {}, "results": each} for each in ([result(STEADY)], []))
    [found] = baseline.changes(*files, {"t": "The page had an uncaught error"})
    assert (found.group, found.explanation) == ("worse", ["The page had an uncaught error"])


def test_with_another_browser_the_calls_are_still_judged():
    old = result(function("Row", 1000, calls=500))
    same = change(old, result(function("Row", 1500, calls=500), layouts=2, browser="chromium 2"))
    assert same.group == "unchanged"
    assert "So only the calls of JavaScript functions" in same.limits[0]
    more = change(old, result(function("Row", 2000, calls=1000), browser="chromium 2"))
    assert [row.figure for row in more.rows if row.verdict == "worse"] == ["js_calls"]


def test_a_function_is_found_again_after_an_edit_and_in_a_renamed_bundle():
    draw = random.Random(1)
    old = [
        function(name, n, line=n, size=n, file="app-a1.js")
        for n, name in enumerate(["", "Row"] * 9, 1)
    ]
    new = [
        cost._replace(site=cost.site._replace(line=cost.site.line + 7, file="app-b2.js"))
        for cost in old
    ]
    new[3] = new[3]._replace(site=new[3].site._replace(size=99))
    new.append(function("", 500, size=77))
    draw.shuffle(new)
    assert [(a.value, b.value) for a, b in paired(old, new) if a.value != b.value] == [(0, 500)]


def test_a_bound_within_the_range_passes_and_is_too_noisy_to_tell():
    work = Work(result(function("tick", 700, 175, 700)))
    work.expect(js_steps=200)
    assert work._entry.figures["undecided"] == [
        "Too noisy to tell whether js_steps is at most 200."
    ]
    with pytest.raises(
        AssertionError, match=r"(?s)^js_steps was 700 \(175 to 700\).*varied: tick at app.js:1"
    ):
        work.expect(js_steps=100)


def test_expect_no_more_has_an_allowance_and_names_its_misuse():
    main, branch = Work(result(STEADY, name="main")), Work(result(function("sort", 10_200)))
    branch.expect_no_more(than=main, by=0.02)
    with pytest.raises(AssertionError, match=r"^js_steps was 10,200, and 10,000 on main: \+2.0%"):
        branch.expect_no_more(than=main, by=0.01)
    with pytest.raises(TypeError, match="must be a result of count_work"):
        branch.expect_no_more(than="main")
    with pytest.raises(TypeError, match=r"upper bounds for js_steps, .* and got renders"):
        branch.expect(renders=1)
