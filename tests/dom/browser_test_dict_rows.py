"""Rows of dicts: one that was changed in place is never stale, and the others do not run."""

import copy
import itertools
import random

import pytest
from inside.harness import same, show
from microtick import Signal, each, flush, html

VALUES = [0, 1, True, 1.0, -0.0, 0.0, None, "", "a", [], [1], {"n": 1}, {"n": [1]}, (1, [2])]


def table(dicts):
    items, tick, runs = Signal(dicts), Signal(0), []

    def row(item):
        def text():
            runs.append((tick.value, item.value["id"])[1])
            return repr(item.value)

        return html(t"<p>{text}</p>")

    app = show(html(t"{each(items, row, key=lambda item: item['id'])}"))

    def check():
        runs.clear()
        items.value = items.value
        flush()
        same(app.textContent, "".join(map(repr, items.value)))
        return runs[:]

    return items, tick, check


def test_only_the_rows_that_changed_run_again():
    items, _, check = table([{"id": n, "label": "a", "tags": ["x"]} for n in range(100)])
    same(check(), [])
    items.value[7]["label"] = "b"
    items.value[50] = {"id": 50, "label": "a", "tags": ["x"]}
    items.value.reverse()
    del items.value[0]
    same(sorted(check()), [7, 50])
    same(check(), [])


def test_a_change_that_a_hole_has_shown_is_undone_on_the_page_too():
    items, tick, check = table([{"id": 0, "label": "a"}])
    items.value[0]["label"] = "b"
    tick.value += 1
    flush()
    items.value[0]["label"] = "a"
    same(check(), [0])


@pytest.mark.parametrize("value", [{1}, bytearray(b"a"), ([],), {1: []}, list(range(1000))])
def test_what_cannot_be_compared_always_counts_as_changed(value):
    _, _, check = table([{"id": 0}, {"id": 1, "value": value}])
    same(check(), [0, 1])


def test_a_dict_that_holds_itself_counts_as_changed():
    looped = {"id": 0}
    looped["self"] = looped
    same(table([looped])[2](), [0])


@pytest.mark.parametrize("seed", range(6))
def test_no_sequence_of_edits_leaves_a_row_stale(seed):
    rng, ids = random.Random(seed), itertools.count()
    kinds = VALUES[: rng.choice([9, 13, 14])]

    def new():
        return {"id": next(ids)} | {key: copy.deepcopy(rng.choice(kinds)) for key in "ab"}

    items, tick, check = table([new() for _ in range(8)])
    for _ in range(150):
        rows = items.value
        at = rng.randrange(len(rows))
        row, key = rows[at], rng.choice("abc")
        match rng.randrange(9), row.get(key):
            case 0, _:
                row.pop(key, None)
            case 1, held:
                row[key] = row.pop(key, held)  # the order of the keys shows too
            case 2, list(held):
                held.append(0)
            case 2, dict(held):
                held["n"] = rng.choice(kinds[:9])
            case 3, _:
                rows.insert(rng.randrange(len(rows)), rows.pop(at))
            case 4, _:
                rows[at : at + (len(rows) > 8)] = [new()]
            case 5, _:
                rows[at] = dict(row)
            case 6, _:
                tick.value += 1
                flush()
            case _:
                row[key] = copy.deepcopy(rng.choice(kinds))
        if rng.random() < 0.6:
            check()
