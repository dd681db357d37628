import js
from inside.harness import element, raises, reported, same, scope, watch
from microtick import Computed, Effect, Signal, bind, flush, loop, raw


def test_falsy_values_are_shown_and_markup_stays_text():
    for prop in ("textContent", "innerHTML"):
        for schedule in ("sync", "microtask"):
            p, signal = element("<p>old</p>"), Signal(None)
            bind(p, signal, prop, schedule=schedule)
            for value in (0, False, "", "<b>&amp;</b>", 2**53 + 1, 1e21, 1.0, "😀", None):
                signal.value = value
                flush()
                same(p.textContent, "" if value is None else str(value))
            same(p.children.length, 0)
    bind(p, Signal("<b>x</b>"), "innerHTML", render=raw)
    same(p.children.length, 1)


def test_a_sync_binding_is_right_at_every_write_of_a_long_burst():
    odd = [True, 10**25, -(2**53) - 1, "<b>", 1.0, 1, None, 2**31]
    for prop in ("textContent", "innerHTML"):
        p, signal, received = element("<p></p>"), Signal(0), []
        binding = bind(p, signal, prop, schedule="sync")
        for value in [v for one in odd for v in (*range(20), one)] + list(range(20)):
            signal.value = value
            same((p.textContent, signal.value), ("" if value is None else str(value), value))
        stop = signal.subscribe(lambda new, _, received=received: received.append(new))
        for signal.value in range(100, 120):
            same(p.textContent, str(signal.value))
        binding.dispose()
        for signal.value in range(120, 140):
            pass
        stop()
        same((p.textContent, received), ("119", list(range(100, 140))))


def test_any_property_several_elements_render_and_dispose():
    box = element("<div><p></p><p></p><input></div>")
    count = Signal(1)
    with scope():
        text = bind("#app p", count, render="{:03}".format)
        bind("#app input", Computed(lambda: count.value > 1), "disabled")
        bind(box, lambda: {"n": count.value}, "model")
    count.value = 2
    flush()
    same((box.textContent, box.lastChild.disabled, box.model.n), ("002002", True, 2))
    count.value = 3
    text.dispose()
    flush()
    same((box.textContent, box.model.n), ("002002", 3))


async def test_each_schedule_writes_when_it_says():
    box, signal = element("<div><p></p><p></p><p></p><p></p><p></p></div>"), Signal(0)
    with scope():
        for p, schedule in zip(box.children, ("sync", "microtask", "task", "frame"), strict=False):
            bind(p, signal, schedule=schedule)
        bind(box.lastChild, lambda: -signal.value, schedule="sync")
    changes = watch(box)

    async def burst():
        for i in range(1, 10):
            signal.value = i
        same(box.textContent, "9000-9")
        await loop.Promise.resolve()
        same(box.textContent, "9900-9")
        await loop.next_task()
        same(box.children[2].textContent, "9")
        await loop.painted()
        same(box.textContent, "9999-9")

    await loop.spawn(burst())
    same(changes().length, 9 + 3 + 9)


def test_events_copy_back_and_a_refused_edit_is_undone():
    field, name = element("<input>"), Signal("a")
    with scope():
        binding = bind(field, name, "value", events=["input"])
        Effect(lambda: setattr(name, "value", name.value.strip("!")))
    for typed, kept in (("ab", "ab"), ("ab!", "ab")):
        field.value = typed
        field.dispatchEvent(js.Event.new("input"))
        same(name.value, typed)
        flush()
        same((name.value, field.value), (kept, kept))
    binding.dispose()
    field.value = "later"
    field.dispatchEvent(js.Event.new("input"))
    same(name.value, "ab")


def test_null_is_copied_back_as_none():
    field, day = element("<input type=date>"), Signal("unset")
    bind(field, day, "valueAsDate", render=lambda _: None, events="change")
    field.dispatchEvent(js.Event.new("change"))
    assert day.value is None


def test_mistakes_raise_at_once_and_are_named():
    element("<a></a>")
    for kind, named, call in [
        (ValueError, "#nothing", lambda: bind("#nothing", Signal(0))),
        (ValueError, "##", lambda: bind("##", Signal(0))),
        (TypeError, "None", lambda: bind(None, Signal(0))),
        (TypeError, "jsnull", lambda: bind(js.document.querySelector("#nothing"), Signal(0))),
        (ValueError, "'idle'", lambda: bind("#app a", Signal(0), schedule="idle")),
        (TypeError, "int 42", lambda: bind("#app a", 42)),
        (ValueError, "textContent", lambda: bind("#app a", Signal(0), "textcontent")),
        (ValueError, "handler", lambda: bind("#app a", Signal("f()"), "onclick")),
        (ValueError, "javascript:", lambda: bind("#app a", Signal(" Java\nScript:f()"), "href")),
        (TypeError, "Signal", lambda: bind("#app a", lambda: 1, events=["input"])),
    ]:
        with raises(kind, named):
            call()


async def test_the_microtask_reports_an_error_and_goes_on():
    p, signal = element("<p></p>"), Signal(1)
    with scope():
        bind(p, signal, "title", render=lambda n: 1 / n)
        bind(p, signal)
    with reported() as errors:
        signal.value = 0
        await loop.next_task()
    same(p.textContent, "0")
    assert 'binding.py", line' in errors[0] and "ZeroDivisionError" in errors[0]


def test_a_sync_binding_shows_what_a_subscriber_corrected():
    p, level = element("<p></p>"), Signal(0)
    level.subscribe(lambda new, _: setattr(level, "value", min(new, 10)))
    with scope():
        bind(p, level, schedule="sync")
    level.value = 99
    same((level.value, p.textContent), (10, "10"))


async def test_a_binding_disposed_while_it_waits_writes_nothing():
    box, signal = element("<div><p></p><p></p><p></p><p></p></div>"), Signal(0)
    with scope():
        schedules = zip(box.children, ("task", "frame") * 2, strict=True)
        bindings = [bind(p, signal, schedule=schedule) for p, schedule in schedules]
    signal.value = 1
    flush()
    bindings[0].dispose()
    bindings[1].dispose()
    await loop.next_task()
    await loop.painted()
    same(box.textContent, "0011")
