"""Values on their way across the bridge."""

import asyncio

import js
from inside.harness import live_proxies, raises, same, show
from microtick import Signal, bind, flush, html, loop, mount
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
    heard, on = [], Signal(True)

    def hear(event):
        heard.append(event.relatedTarget)

    def attach(element):
        element.addEventListener("click", hear)
        element.addEventListener("click", heard.append)
        element.removeEventListener("click", heard.append)
        element.ownerDocument.addEventListener("click", hear)

    app = show(html(t"<b></b>"))
    before = live_proxies()
    app = show(html(t"{(lambda: html(t'<p ref={attach}></p>') if on.value else None)}"))
    app.querySelector("p").click()
    on.value = False
    flush()
    app.click()
    same((heard, live_proxies()), ([None, None], before))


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
