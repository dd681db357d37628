import random

import pytest
from microtick.testing import Comparison, compare


def test_it_finds_ten_times_the_work(page):
    page.evaluate("() => { go.onclick = () => { out.textContent = work(size) } }")

    def doing(size):
        return lambda: (page.evaluate(f"size = {size}"), page.click("#go"))

    result = compare(page, samples=5, once=doing(3e6), tenfold=doing(3e7))
    assert result.cpu_medians["tenfold"] > 3 * result.cpu_medians["once"]
    assert result.ratio("once", than="tenfold")["ratio"] > 1


def noisy(seed, spread, **medians):
    draw = random.Random(seed).lognormvariate
    return Comparison(
        {name: [ms * draw(0, spread) for _ in range(9)] for name, ms in medians.items()}
    )


def test_twins_are_not_told_apart_by_chance():
    verdicts = [noisy(seed, 0.2, a=50, b=50).verdict("a", than="b") for seed in range(40)]
    assert set(verdicts) <= {"no difference", "too noisy to tell"}


def test_each_failure_says_which_it_is():
    clear = noisy(1, 0.01, old=100, new=50, same=50)
    clear.expect_faster("new", than="old", times=1.8)
    with pytest.raises(AssertionError, match=r"^new is not 3 times as fast as old\.\n\nold: "):
        clear.expect_faster("new", than="old", times=3)
    with pytest.raises(AssertionError, match=r"(?s)^new is not faster than same.*no difference"):
        clear.expect_faster("new", than="same")
    with pytest.raises(AssertionError, match=r"^It is too noisy to tell whether new is faster"):
        noisy(1, 1, old=60, new=50).expect_faster("new", than="old")
    with pytest.raises(ValueError, match="Name two of old, new, same"):
        clear.expect_faster("newer", than="old")


def test_it_needs_two_functions(page):
    with pytest.raises(TypeError, match="two or more functions"):
        compare(page, one=lambda: None, two=None)


def test_a_contestant_on_another_page_is_refused(page, twin):
    with pytest.raises(ValueError, match=r"^y acts on another page.*use compare_pages\("):
        for _ in range(5):  # on a busy machine, one of our own calls may pass for the page's script
            compare(page, samples=5, x=lambda: page.click("#go"), y=lambda: twin.click("#go"))
