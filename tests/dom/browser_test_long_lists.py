"""Lists longer than the stride of the diff, whose items change while their keys move."""

import itertools
import operator
import random

import pytest
from inside.harness import reported, same, show
from microtick import Signal, each, flush, html


def edited(rng, old, ids):
    new = old[:]
    for _ in range(rng.choice([1, 1, 2, 5])):
        a, b = rng.randrange(len(new)), rng.randrange(len(new))
        match rng.randrange(5):
            case 0:
                new[a], new[b] = new[b], new[a]
            case 1:
                new.insert(b, new.pop(a))
            case 2:
                del new[a]
            case 3:
                new.insert(a, (next(ids), rng.choice([0, 0, "broken"])))
            case 4:
                new[a] = (new[a][0], rng.randrange(3))
    return new


@pytest.mark.parametrize("equals", [None, operator.eq, operator.is_])
@pytest.mark.parametrize("key", [lambda item: item[0], lambda item: f"#{item[0]}"])
def test_each_row_shows_its_item_and_is_built_once(key, equals):
    rng, ids, built = random.Random(3), itertools.count(1000), []
    items = Signal([(next(ids), 0) for _ in range(150)])

    def row(item):
        if item.value[1] == "broken":
            raise ValueError("no row")
        built.append(item.value[0])
        return html(t"{(lambda: '{}:{} '.format(*item.value))}")

    app = show(each(items, row, key=key, equals=equals))
    with reported():
        for _ in range(60):
            items.value = edited(rng, items.value, ids)
            flush()
            same(app.textContent.split(), [f"{a}:{b}" for a, b in items.value if b != "broken"])
    same(len(built), len(set(built)))


def test_a_small_edit_runs_no_hole_of_another_row():
    class Thing:
        def __init__(self):
            self.label = Signal("x")

    runs, things = [], Signal([Thing() for _ in range(300)])

    def row(item):
        thing = item.value
        return html(t"<i>{(lambda: runs.append(thing) or thing.label.value)}</i>")

    show(each(things, row))
    runs.clear()
    with things.mutate() as listed:
        listed[1], listed[-2] = listed[-2], listed[1]
        del listed[100]
        listed.append(new := Thing())
    listed[200].label.value = "y"
    flush()
    same(runs, [new, listed[200]])
