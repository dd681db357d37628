import random

import pytest
from microtick.dom.lists._diff import diff


def edited(rng, old):
    new = [key for key in old if rng.random() < rng.choice([1, 1, 0.8, 0])]
    for key in rng.sample(range(1000, 1040), rng.choice([0, 0, 1, 5])):
        if key in new:
            new.remove(key)
        new.insert(rng.randint(0, len(new)), key)
    if len(new) > 1 and rng.random() < 0.3:
        a, b = rng.sample(range(len(new)), 2)
        new[a], new[b] = new[b], new[a]
    return [int(str(key)) for key in new] if rng.random() < 0.2 else new  # equal, not the same


@pytest.mark.parametrize("seed", range(20))
def test_the_edits_turn_the_old_keys_into_the_new_and_keep_all_that_they_can(seed):
    rng, old = random.Random(seed), list(range(2000, 2000 + 15 * seed))
    for _ in range(200):
        new = edited(rng, old)
        before = (old[:], new[:])
        start, stop, removed, kept, added, swapped = edits = diff(old, new)
        edits.keep(result := old[:])
        for at in added:
            result.insert(at, new[at])
        assert result == new
        assert sorted([*removed, *kept]) == list(range(start, stop))
        assert {old[at] for at in removed} == set(old) - set(new)
        assert {new[at] for at in added} == set(new) - set(old)
        assert (old, new) == before
        if swapped:
            assert list(dict(swapped)) == [at for at, key in enumerate(new) if key != old[at]]
        if new:
            twice = new[:]
            twice.insert(rng.randint(0, len(new)), rng.choice(new))
            with pytest.raises(ValueError, match="duplicate key"):
                diff(old, twice)
        old = new


def test_an_edit_at_one_place_leaves_the_rest_alone():
    assert diff([1, 2, 3, 4], [1, 2, 9, 3, 4]) == (2, 2, range(0), (), range(2, 3), ())
    assert diff([1, 2, 3, 4], [1, 3, 2, 4]) == (1, 3, [], [2, 1], (), ())
    assert diff([1, 2, 3, 4], [1, 4, 3, 2]) == (0, 0, (), (), (), [(1, 3), (3, 1)])


def test_an_unhashable_key_is_named():
    with pytest.raises(TypeError, match=r"item 1 has the key \[2\]"):
        diff([1], [1, [2]])


@pytest.mark.parametrize("at", [0, 63, 64, 65, 127, 128, 199])
def test_an_edit_is_found_on_either_side_of_a_stride(at):
    old = list(range(200))
    assert diff(old, old[:at] + old[at + 1 :])[:2] == (at, at + 1)
    assert list(diff(old, [*old[:at], -1, *old[at:]]).added) == [at]


def test_a_key_that_refuses_to_be_compared_is_named():
    class Array(list):
        def __eq__(self, other):
            raise ValueError("ambiguous")

        __hash__ = None

    with pytest.raises(TypeError, match="each needs hashable keys, and item 0"):
        diff([1], [Array()])
