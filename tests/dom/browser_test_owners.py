"""Views, holes, lists and rows as nodes of the one tree."""

import sys

from inside.harness import reported, same, show
from microtick import Effect, Signal, each, flush, html, mount
from microtick.dom.patch._patch import page
from microtick.reactive._internal import current_owner


def leaving(log, name):
    Effect(lambda: lambda: log.append(name))


def family(log):
    """Made in the order: first, second, left, left's child, row 1, row 2, right, ref."""

    def leaf(name):
        return lambda: leaving(log, name)

    def left():
        leaving(log, "left")
        return html(t"<b>{leaf('child of left')}</b>")

    def row(item):
        leaving(log, f"row {item.value}")

    leaving(log, "first")
    leaving(log, "second")
    ref = lambda _: leaving(log, "ref")  # noqa: E731
    return html(t"<p ref={ref}>{left}{each([1, 2], row)}{leaf('right')}</p>")


ORDER = ["ref", "right", "row 2", "row 1", "child of left", "left", "second", "first"]


def test_clean_ups_have_one_order_however_the_view_leaves():
    on, rows, switched, left, disposed = Signal(True), Signal([1]), [], [], []
    branch = lambda: family(switched) if on.value else leaving(switched, "next")  # noqa: E731
    show(html(t"{branch}{each(rows, lambda _: family(left))}"))
    on.value, rows.value = False, []
    flush()
    same((switched, left), (ORDER, ORDER))
    mount("#app", lambda: family(disposed)).dispose()
    same(disposed, ORDER)


def test_the_old_branch_has_ended_before_the_new_one_starts():
    on, log = Signal(True), []

    def branch():
        if on.value:
            return html(t"<p>{(lambda: leaving(log, 'old ends'))}</p>")
        log.append("new starts")

    show(html(t"{branch}"))
    on.value = False
    flush()
    same(log, ["old ends", "new starts"])


def test_rows_that_leave_together_end_newest_first_wherever_they_stand():
    rows, log = Signal([1, 2, 3]), []
    show(each(rows, lambda item: leaving(log, item.value)))
    for rows.value in ([4, 3, 1, 2], [2], [5, 2], []):
        flush()
    same(log, [4, 3, 1, 5, 2])


def test_the_same_view_again_keeps_its_nodes():
    n, view = Signal(0), html(t"<input>")
    app = show(html(t"{(lambda: view if n.value < 5 else None)}"))
    node = app.firstElementChild
    n.value = 1
    flush()
    same(app.firstElementChild, node)


def test_every_owner_leads_up_to_the_mount():
    tops, outer = [], current_owner()

    def climb(*_):
        owner = current_owner()
        while owner._owner is not outer:
            owner = owner._owner
        tops.append(owner)

    rows = Signal([])
    inner = html(t"<p ref={climb} title={climb}>{each(rows, climb)}{[climb]}</p>")
    scope = mount("#app", html(t"{(lambda: inner)}"))
    rows.value = [1]
    flush()
    scope.dispose()
    same(tops, [scope] * 4)


def test_a_tree_of_any_depth_is_ended():
    tick, log, baseline = Signal(0), [], page.counts()
    places = [Signal(None)]
    scope = mount("#app", html(t"{places[0]}"))

    def level(n, below):
        Effect(lambda: (tick.value, lambda: log.append(n))[1])
        return html(t"{below}")

    for n in range(3000):
        places.append(Signal(None))
        places[-2].value = html(t"{(lambda n=n, below=places[-1]: level(n, below))}")
        flush()
    scope.dispose()
    for place in places:  # or Python would free this test's own chain recursively
        place.value = None
    same((log, tick._targets, page.counts()), (list(range(3000))[::-1], None, baseline))


def test_five_hundred_levels_are_built_at_once_and_one_more_is_refused():
    limit = sys.getrecursionlimit()

    def by_holes(n):
        return html(t"<i>{(lambda: by_holes(n - 1))}</i>") if n else html(t"end")

    def by_rows(n):
        return html(t"<i>{each([1], lambda _: by_rows(n - 1))}</i>") if n else html(t"end")

    for nest in (by_holes, by_rows):
        same(show(nest(500)).textContent, "end")
        with reported() as errors:
            same(show(nest(501)).textContent, "")
        same(["more than 500 deep" in error for error in errors], [True])
    same(sys.getrecursionlimit(), limit)


def test_a_view_that_holds_itself_twice_is_refused_at_once():
    def tree():
        return html(t"{tree}{tree}")

    with reported() as errors:
        show(html(t"{tree}"))
    same(len(errors), 1)


def test_a_view_far_past_the_limit_leaves_the_interpreter_alive():
    view = html(t"end")
    for _ in range(5000):
        view = html(t"<i>{view}</i>")
    with reported() as errors:
        mount("#app", view).dispose()
    del view
    same((len(errors), show(html(t"alive")).textContent), (1, "alive"))
