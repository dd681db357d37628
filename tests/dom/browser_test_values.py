"""Python's values in holes, and the corners of HTML's parser."""

import asyncio
import sys
from collections import OrderedDict, deque, namedtuple

from inside.harness import reported, same, scope, show
from microtick import Computed, Effect, Signal, each, flush, html, loop
from microtick.dom.values import _collections


def test_an_iterator_shows_the_same_each_time():
    def views():
        return (html(t"<i>{n}</i>") for n in (1, 2))

    on, held, mapped, numbers = Signal(True), Signal(views()), map(str, "12"), iter([1, 2])
    for content in (
        html(t"{views()}"),
        html(t"{[views()]}"),
        html(t"{held}"),
        html(t"{(lambda: mapped)}"),
        each(lambda: numbers, lambda n: n),
    ):
        app = show(html(t"{(lambda content=content: content if on.value else None)}"))
        for on.value in (False, True, False, True):
            flush()
            same(app.textContent, "12" * on.value)


def test_an_iterator_is_forgotten_when_nothing_can_show_it_again():
    n = Signal(0)
    show(html(t"{(lambda: map(str, range(n.value)))}"))
    before = len(_collections.iterator_cache)
    for n.value in range(50):
        flush()
    assert len(_collections.iterator_cache) <= before


def test_a_false_value_removes_any_attribute_that_the_browser_takes_for_a_boolean():
    on = Signal(0)
    field = show(html(t"<input webkitdirectory={on} tabindex={on} data-n={on}>")).firstElementChild
    same(field.outerHTML, '<input tabindex="0" data-n="0">')
    for on.value in (1, "", "yes", []):
        flush()
        same(field.webkitdirectory, bool(on.value))


def test_any_collection_of_views_shows_them():
    class Own(list):
        pass

    b = html(t"<b>1</b>")
    for views in (
        *({b}, frozenset({b}), deque([b]), Own([b]), namedtuple("Pair", "a b")(b, None)),
        *({"key": b}, {b: 0}.keys(), OrderedDict(a=b).values(), deque([[b], []])),
        deque([t"<b>{1}</b>"]),
    ):
        same(show(html(t"{views}{(lambda views=views: views)}")).innerHTML, "<b>1</b>" * 2)
    same(show(html(t"{set()}{deque()}")).innerHTML, "")
    for other in ({1}, {"a": 1}, range(10**12), b"a", deque([1])):
        same(show(html(t"{other}")).textContent, str(other))


def test_table_parts_may_stand_among_other_roots():
    for view, names in (
        (html(t"<h1>a</h1><tr><td>{1}</td></tr>"), "h1 tr"),
        (html(t"<td>a</td><tr></tr><col><p>{2}"), "td tr col p"),
        (html(t"<tr><td>a<tr><td>{1}"), "tr tr"),
    ):
        same([node.localName for node in show(view).children], names.split())


def test_ruby_may_leave_out_its_end_tags():
    app = show(html(t"<ruby>a<rp>(<rt>{'b'}<rp>)</ruby>"))
    same(app.innerHTML, "<ruby>a<rp>(</rp><rt>b</rt><rp>)</rp></ruby>")


async def test_svg_names_may_be_written_as_in_html():
    received, box = [], Signal("0 0 9 9")
    animation = html(t"""<animate attributename={"x"} dur="1ms"
        onbegin={(lambda: received.append("begin"))} onEnd={(lambda: received.append("end"))} />""")
    app = show(html(t"<svg viewbox={box}><use xlink:href={'#a'} /><rect>{animation}</rect></svg>"))
    box.value = "0 0 7 7"
    flush()
    same((app.firstChild.viewBox.baseVal.width, app.querySelector("use").href.baseVal), (7, "#a"))
    for _ in range(100):
        if len(received) < 2:
            await loop.painted()
    same(received, ["begin", "end"])


def test_class_and_style_take_dicts_and_lists_with_live_members():
    on, width = Signal(False), Signal("2px")
    names = ["a", None, {"b": on, "c": lambda: not on.value}]
    style = {"min_width": width, "fontSize": "3px", "--Own": 0, "color": None}
    app = show(
        html(t"""<p class={names} style={style}></p><p class="x {names}" style={[style, "top: 0"]}></p>
        <p class={(lambda: names)} style={Signal(style)}></p>""")
    )
    for on.value, width.value, last in ((False, "2px", "c"), (True, "4px", "b")):
        flush()
        same([p.className for p in app.children], [f"a {last}", f"x a {last}", f"a {last}"])
        for p in app.children:
            assert p.style.cssText.startswith(
                f"min-width: {width.value}; font-size: 3px; --Own: 0;"
            )


def test_a_style_value_cannot_add_a_declaration():
    picture = 'url("data:image/png;base64,AA")'
    assert "AA" in show(html(t"<p style={ {'background': picture} }></p>")).innerHTML
    for colour in ("red; top: 0", "red /*", 'rgb("); top: 0'):
        with reported() as errors:
            same(show(html(t"<p style={ {'color': colour} }></p>")).firstChild.style.length, 0)
        same(len(errors), 1)


def test_a_bad_member_of_a_style_or_a_class_is_left_out_alone():
    colour = Signal("red")
    style = [{"width": "3px", "color": colour, "no good": 1, "left": lambda: 1 / 0}, "top: 0"]
    with reported() as errors:
        p = show(
            html(t"<p style={style} class={['a', {'b': lambda: 1 / 0, 'c': 1}]}></p>")
        ).firstChild
        same((p.style.color, p.className, len(errors)), ("red", "a c", 3))
        colour.value = "rgb(1"
        flush()
    same(p.style.cssText, "width: 3px; top: 0px;")
    assert all("In the template at" in error for error in errors)


def test_an_error_names_its_own_line_when_two_templates_have_the_same_text():
    def first():
        return html(t"<p>{(lambda: 1 / 0)}</p>"), sys._getframe().f_lineno

    def second():
        return html(t"<p>{(lambda: 1 / 0)}</p>"), sys._getframe().f_lineno

    for make in (first, second, first):
        view, line = make()
        with reported() as errors:
            show(view)
        assert errors[0].rstrip().endswith(f"values.py:{line}"), errors


async def test_no_kind_of_exception_stalls_the_other_holes_and_effects():
    for kind in (asyncio.CancelledError, SystemExit, GeneratorExit):
        n, seen = Signal(0), []

        def fail(n=n, kind=kind):
            if n.value == 1:
                raise kind
            return n.value

        failing = Computed(fail)
        rows = each(lambda fail=fail: [fail()], lambda item: item)
        with scope():
            Effect(fail)
            app = show(html(t"<p title={fail}>{fail}{failing}{rows}</p><b>{n}</b>"))
            Effect(lambda n=n, seen=seen: seen.append(n.value))
        with reported() as errors:
            n.value = 1
            await loop.next_task()
        same((app.textContent, seen, len(errors)), ("1", [0, 1], 5))
        n.value = 2
        flush()
        same(app.textContent, "2222")


def test_a_slash_ends_an_unquoted_value_or_the_element_as_the_end_tags_say():
    id = 7
    app = show(
        html(t"""<a href=/docs/>Docs</a><a href=/>Home</a><a href=/rows/{id}/>Row</a>
            <div><div class=a/></div><input value={id}/><svg><circle r=5/></svg>""")
    )
    same([a.getAttribute("href") for a in app.querySelectorAll("a")], ["/docs/", "/", "/rows/7/"])
    same(
        [app.querySelectorAll(s).length for s in ("div > .a", "[value='7']", "[r='5']")], [1, 1, 1]
    )
