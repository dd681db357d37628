"""Values on their way across the bridge."""

import asyncio
import sys
from functools import cache, partial, wraps

import js
import pytest
from inside.harness import live_objects, live_proxies, raises, same, show, sleep
from microtick import Scope, Signal, bind, flush, html, loop, mount
from microtick.bridge import _objects, wants_argument
from microtick.reactive._internal import run_with_owner
from pyodide.ffi import JsProxy, jsnull


def referred():
    elements = []
    show(html(t"<p ref={elements.append}><b>x</b></p>"))
    return elements[0]


def test_a_refs_element_gives_none_and_has_its_proxy():
    p = referred()
    same([p.previousSibling, p.getAttribute("no"), p.firstChild.nextSibling], [None] * 3)
    assert p.querySelector("b").closest("i") is None
    assert p.js.previousSibling is jsnull and p.firstChild.js.localName == "b"
    assert not hasattr(js.document, "js") and not hasattr(p, "nothing")
    same(js.JSON.parse('{"js": 1}').js, 1)


async def test_a_refs_element_still_goes_wherever_an_element_goes():
    p = referred()
    assert isinstance(p, JsProxy) and p == js.document.querySelector("#app p")
    same(js.getComputedStyle(p.firstChild).display, "inline")
    assert js.document.body.contains(p.querySelector("b"))
    p.append(js.document.createElement("i"), "text")
    p.dataset.n = p.classList.toggle("on")
    same((len(p.children), [c.localName for c in p.children], p.dataset.n), (2, ["b", "i"], "true"))
    await p.animate(js.Array.new(), 1).finished
    bind(p.firstChild, Signal("bound")).dispose()
    mount(p.querySelector("i"), html(t"in")).dispose()
    same(p.textContent, "boundtext")


def test_a_function_given_to_add_event_listener_lives_as_long_as_its_owner():
    received, on = [], Signal(True)

    def handler(event):
        received.append(event.relatedTarget)

    def attach(element):
        element.addEventListener("click", handler)
        element.addEventListener("click", received.append)
        element.removeEventListener("click", received.append)
        element.ownerDocument.addEventListener("click", handler)

    referred().removeEventListener("click", handler)  # the first use makes a proxy for good
    before = live_proxies()
    app = show(html(t"{(lambda: html(t'<p ref={attach}></p>') if on.value else None)}"))
    app.querySelector("p").click()
    on.value = False
    flush()
    app.click()
    same((received, live_proxies()), ([None, None], before))


def test_each_owner_takes_only_its_own_listening_along():
    p, received = referred(), []

    def handler(event):
        received.append(f"{event.currentTarget.localName} {event.type}")

    def added(target, *args, **options):
        with Scope() as scope:
            target.addEventListener(args[0], handler, *args[1:], **options)
        return scope

    def received_after(scope):
        scope.dispose()
        received.clear()
        for name in "ab":
            p.firstChild.dispatchEvent(js.Event.new(name, bubbles=True))
        return received

    removed = added(p, "a")
    p.removeEventListener("a", handler)
    first, again, other = added(p, "a"), added(p.firstChild.parentNode, "a"), added(p, "b")
    inner, capturing = added(p.firstChild, "a"), added(p, "b", capture=True)
    by_dict = added(p, "a", {"capture": True})
    same(received_after(by_dict), ["b a", "p a", "p b", "p b"])
    same(received_after(capturing), ["b a", "p a", "p b"])
    same(received_after(inner), ["p a", "p b"])
    same(received_after(first), ["p a", "p b"])
    same(received_after(again), ["p b"])
    same(received_after(other), [])
    removed.dispose()


def test_an_events_target_takes_a_listener_too():
    received = []

    def attach(event):
        event.target.addEventListener("a", received.append, once=True)
        event.target.addEventListener("b", received.append)
        event.target.removeEventListener("b", received.append)

    p = show(html(t"<p onclick={attach}></p>")).firstChild
    p.click()
    for name in "aab":
        p.dispatchEvent(js.Event.new(name))
    same([event.type for event in received], ["a"])


async def test_a_function_of_a_refs_element_is_javascripts_own():
    p = referred()
    js.eval("(p) => { p.tabIndex = 0; p.close = () => { p.title = 'closed' } }")(p)
    js.setTimeout(p.focus.bind(p), 0)
    js.document.querySelector("#app b").addEventListener("click", p.close)
    await sleep(5)
    p.firstChild.click()
    assert js.document.activeElement == p and p.title == "closed"
    same(js.Object.getPrototypeOf(p.constructor).name, "HTMLElement")
    assert p.focus == p.js.focus and isinstance(p.addEventListener, JsProxy)


def test_a_function_that_is_replaced_is_read_anew():
    p = referred()
    p.onclick = p.own = js.eval("() => null")
    same([p.onclick(), p.own(), p.closest("i"), p.closest("i")], [None] * 4)
    js.eval("(p) => { p.onclick = p.own = null; p.closest = () => 1 }")(p)
    same([p.onclick, p.own, p.closest("i")], [None, None, 1])


def test_a_method_that_is_called_again_runs_little_python():
    p, calls = referred(), []
    p.hasAttribute("a")
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code.co_name))
    try:
        p.hasAttribute("a")
    finally:
        sys.setprofile(None)
    assert len(calls) <= 3, calls


async def test_any_method_may_keep_a_function():
    done = asyncio.Event()
    referred().ownerDocument.defaultView.setTimeout(done.set, 1)
    await asyncio.wait_for(done.wait(), 5)


async def test_none_inside_a_dict_or_a_list_is_null():
    data = {"a": None, "b": [None, {"c": None}], "d": [[None]]}
    expected = '{"a":null,"b":[null,{"c":null}],"d":[[null]]}'
    same(await loop.Promise.call(js.JSON, "stringify", data), expected)
    p = show(html(t"<p .data={data} .list={[None]}></p>")).firstChild
    same(js.JSON.stringify(p.data), expected)
    assert p.list[0] is jsnull and p.data.d[0][0] is jsnull
    same(await loop.Promise.call(js.JSON, "stringify", None), None)


async def test_a_task_that_returns_a_promise_is_followed():
    async def hand_over():
        return loop.Promise(lambda _, reject: loop.set_timeout(lambda: reject(KeyError("no")), 20))

    with raises(KeyError, "no"):
        await loop.Promise.resolve(asyncio.create_task(hand_over()))


def event_with(detail):
    received = []
    p = show(html(t"<p onpick={(lambda event: received.append(event))}></p>")).firstChild
    p.dispatchEvent(js.CustomEvent.new("pick", detail=js.eval(f"({detail})")))
    return received[0]


async def test_all_that_is_reached_from_an_event_goes_to_javascript_as_itself():
    files = "(() => { const d = new DataTransfer(); d.items.add(new File(['abc'], 'a')); return d.files })()"
    event = event_with(
        f"{{ files: {files}, bytes: new Uint8Array(2), map: new Map([['a', null]]) }}"
    )
    detail = event.detail
    for file in (detail.files[0], detail.files.item(0), *detail.files, detail.files[0].js):
        request = js.Request.new("/", method="POST", body=file)
        same(await request.text(), "abc")
    same(js.Object.prototype.toString.call(event), "[object CustomEvent]")
    same([js.ArrayBuffer.isView(b) for b in (detail.bytes, detail.bytes.js)], [True, True])
    same([detail.map["a"], detail.map.get("a"), event.js.detail.map["a"]], [None, None, jsnull])
    same(len({event.target, event.target, event.target.parentNode}), 2)


def test_null_is_none_by_index_by_iteration_and_in_a_copy():
    detail = event_with("[null, { a: null }]").detail
    same(
        [detail[0], detail[1].a, next(iter(detail)), detail.to_py()],
        [None] * 3 + [[None, {"a": None}]],
    )
    plain = js.eval("[null]")
    same([plain[0], *plain, *plain.to_py()], [jsnull] * 3)


def test_a_pyodide_without_signatures_gives_plain_proxies(monkeypatch):
    monkeypatch.delattr("_pyodide.jsbind.Py2JsConverterMeta")
    monkeypatch.setattr(_objects, "_binders", {})
    monkeypatch.setattr(_objects, "_signed_types", set())
    for name in ("_has_signatures", "_function_signature"):
        monkeypatch.setattr(_objects, name, cache(getattr(_objects, name).__wrapped__))
    event = event_with("1")
    same(
        [event.detail, event.target.closest("p").localName, referred().js.localName], [1, "p", "p"]
    )
    monkeypatch.undo()
    _objects._binders.clear()
    _objects._signed_types.clear()


@pytest.mark.parametrize("ending", ["remove", "once", "abort", "remove in a scope"])
def test_a_listener_that_a_drag_adds_is_freed_when_it_ends(ending):
    p, scope, ended = referred(), Scope(), []

    def drag():
        stop = js.AbortController.new()

        def up():
            ended.append(1)
            stop.abort()
            if ending.startswith("remove"):
                p.removeEventListener("up", up)

        options = {"once": {"once": True}, "abort": {"signal": stop.signal}}.get(ending, {})
        run_with_owner(
            scope if "scope" in ending else None, lambda: p.addEventListener("up", up, **options)
        )
        for _ in range(2):
            p.dispatchEvent(js.Event.new("up"))

    drag()
    before = live_proxies(), live_objects()
    for _ in range(20):
        drag()
    same((len(ended), live_proxies(), live_objects()), (21, *before))


def test_a_decorators_wrapper_decides_on_the_event_unless_it_passes_everything_on():
    def deaf(): ...

    def hearing(event): ...

    def passing(fn):
        return wraps(fn)(lambda *args, **kwargs: fn(*args, **kwargs))

    class Form:
        @passing
        def send(self, event): ...

        @passing
        def clear(self): ...

    asking = [wraps(deaf)(lambda event: deaf()), passing(hearing), cache(hearing), Form().send]
    asking.append(partial(passing(lambda n, event: None), 1))
    others = [wraps(hearing)(lambda: hearing(1)), passing(deaf), cache(deaf), Form().clear, print]
    same([wants_argument(fn) for fn in asking + others], [True] * 5 + [False] * 5)
