"""What needs a document: frames, observers and painting."""

import js
from browser_test_order import agree
from inside.harness import same, scope
from microtick import Signal, bind, loop


async def test_a_microtask_runs_between_two_frame_callbacks():
    order = await agree(
        """
        loop.request_frame(lambda: (log("first"), loop.queue_microtask(lambda: log("microtask"))))
        loop.request_frame(lambda: log("second"))
        """,
        """requestAnimationFrame(() => { log("first"); queueMicrotask(() => log("microtask")); });
        requestAnimationFrame(() => log("second"));""",
        frames=1,
    )
    same(order, ["first", "microtask", "second"])


async def test_a_mutation_observer_takes_its_place_among_promises():
    order = await agree(
        """
        node = js.document.createElement("p")
        observer = js.MutationObserver.new(create_proxy(lambda *_: log("observer")))
        observer.observe(node, attributes=True)
        Promise.resolve().then(lambda _: log("before")).then(lambda _: log("chained"))
        node.id = "changed"
        Promise.resolve().then(lambda _: log("after"))
        """,
        """const node = document.createElement("p");
        new MutationObserver(() => log("observer")).observe(node, { attributes: true });
        Promise.resolve().then(() => log("before")).then(() => log("chained"));
        node.id = "changed";
        Promise.resolve().then(() => log("after"));""",
    )
    same(order, ["before", "observer", "after", "chained"])


async def test_a_frame_callback_gets_the_time_only_if_it_asks():
    seen = []
    loop.request_frame(lambda time: seen.append(time > 0))
    loop.request_frame(lambda kept="kept": seen.append(kept))
    loop.request_frame(lambda: seen.append("cancelled")).cancel()
    with scope() as owner:
        loop.request_frame(lambda: seen.append("disposed"))
    owner.dispose()
    await loop.Promise(lambda done, _: loop.request_frame(done))
    same(seen, [True, "kept"])


async def test_painted_resumes_after_every_callback_of_the_frame():
    seen = []
    painted = loop.painted().then(lambda _: seen.append("painted"))
    loop.request_frame(lambda: loop.queue_microtask(lambda: seen.append("frame")))
    await painted
    same(seen, ["frame", "painted"])


async def test_painted_does_not_hang_when_frames_stop():
    request = js.requestAnimationFrame
    js.requestAnimationFrame = js.eval("() => 0")
    try:
        same(await loop.painted(), None)
    finally:
        js.requestAnimationFrame = request


async def updates(count, until):
    """Counts in slices, over and over, until a frame has seen it half-way and `until()` holds."""
    signal, shown = Signal(0), set()
    node = js.document.querySelector("#app")

    def look():
        if node.textContent not in ("0", str(count)):
            shown.add(node.textContent)
        loop.request_frame(look)

    with scope() as owner:
        bind(node, signal)
        look()
    for _ in range(100):
        async for chunk in loop.sliced(range(1, count + 1)):
            for i in chunk:
                signal.value = i
        if shown and until():
            break
    flowed = bool(shown and until())
    await loop.painted()
    same(node.textContent, str(count))
    owner.dispose()
    return flowed
