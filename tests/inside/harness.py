"""Helpers for code in Pyodide, which also work in a worker or under Node, with no pytest."""

import gc
import re
import traceback
from contextlib import contextmanager

import js
from microtick import Scope, flush, loop, mount
from microtick.reactive._state import state

scopes = []


def show(view):
    """Mount `view` until the test ends, and return its container."""
    scopes.append(mount("#app", view))
    return js.document.querySelector("#app")


def scope():
    scopes.append(Scope())
    return scopes[-1]


def element(markup):
    app = js.document.querySelector("#app")
    app.innerHTML = markup
    return app.firstElementChild


def clean_up():
    while scopes:
        scopes.pop().dispose()
    flush()
    js.document.querySelector("#app").replaceChildren()


def same(actual, expected):
    assert actual == expected, f"{actual!r} != {expected!r}"


@contextmanager
def raises(kind, pattern=""):
    try:
        yield
    except kind as error:
        assert re.search(pattern, str(error), re.S), f"{pattern!r} is not in {str(error)!r}"
    else:
        raise AssertionError(f"no {kind.__name__} was raised")


@contextmanager
def reported():
    """The tracebacks that would have gone to the browser."""
    seen, report = [], state.report
    state.report = lambda error: seen.append("".join(traceback.format_exception(error)))
    try:
        yield seen
    finally:
        state.report = report


def watch(node):
    """A function that returns the mutations under `node` since it was last called."""
    return js.eval("""(node) => {
        const seen = [];
        const observer = new MutationObserver((records) => seen.push(...records));
        const all = {subtree: true, childList: true, attributes: true, characterData: true};
        observer.observe(node, all);
        return () => [...seen.splice(0), ...observer.takeRecords()];
    }""")(node)


def live_proxies():
    """How many proxies made since the first call are still alive."""
    return js.eval("""() => {
        const module = microtickHost.pyodide._module;
        module.enable_pyproxy_allocation_tracing();
        return module.pyproxy_alloc_map.size;
    }""")()


def live_objects():
    gc.collect()
    return sum(
        type(o).__module__.startswith("microtick")
        for o in gc.get_objects()
        if isinstance(type(o).__module__, str)
    )


def sleep(ms):
    return loop.Promise(lambda resolve, _: loop.set_timeout(resolve, ms))
