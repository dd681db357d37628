"""What a component needs: attributes to pass on, a clean-up, and a node of its own making."""

import js
import pytest
from inside.harness import raises, reported, same, show
from microtick import Effect, Signal, flush, html, on_cleanup
from microtick.reactive._internal import run_with_owner


def button(label, **attrs):
    return html(t"<button type=button class=plain {attrs} title=own>{label}</button>")


def test_a_dict_passes_attributes_properties_handlers_and_live_values_and_the_last_wins():
    busy, clicks = Signal(False), []
    given = {"disabled": busy, ".tabIndex": 3, "class": {"on": True}, "title": "theirs"}
    app = show([button("a", onclick=lambda: clicks.append(1), **given), button("b")])
    first, second = app.querySelectorAll("button")
    first.click()
    busy.value = True
    flush()
    same([first.disabled, first.tabIndex, first.className, first.title], [True, 3, "on", "own"])
    same([clicks, second.className, second.type], [[1], "plain", "button"])


@pytest.mark.parametrize("key", ["a><script>", 'a="b"', "a b", "", "a\n", "\0", 1, "a/"])
def test_a_key_is_never_markup(key):
    with raises(ValueError, "is no attribute's name"):
        html(t"<p { {key: 1} }></p>")


def test_the_guards_of_written_attributes_apply():
    with raises(TypeError, "onclick"):
        button("a", onclick="alert(1)")
    with raises(ValueError, "must be a dict"):
        html(t"<p {Signal({})}></p>")
    attrs = {"href": "javascript:alert(1)", ".innerHTML": "<b>"}
    with reported() as errors:
        link = show(html(t"<a {attrs}></a><br {None}/>")).firstChild
    same([link.hasAttribute("href"), link.textContent, len(errors)], [False, "<b>", 1])


def test_on_cleanup_follows_a_component_a_ref_and_an_effect():
    on, n, ended = Signal(True), Signal(0), []

    def panel():
        on_cleanup(lambda: ended.append("component"))
        Effect(lambda: on_cleanup(lambda run=n.value: ended.append(run)))
        return html(t"<p ref={(lambda _: on_cleanup(lambda: ended.append('ref')))}></p>")

    show(html(t"{(lambda: panel() if on.value else None)}"))
    for signal, value in ((n, 1), (on, False)):
        signal.value = value
        flush()
    same(ended, [0, "ref", 1, "component"])
    with raises(RuntimeError, "no owner"):
        run_with_owner(None, on_cleanup, print)


def test_a_node_in_a_hole_is_shown_and_moves_between_holes():
    canvas, left = js.document.createElement("canvas"), Signal(False)
    text = js.document.createTextNode("text")
    app = show(
        html(t"""<i>{(lambda: canvas if left.value else None)}</i
            ><b>{(lambda: "gone" if left.value else [canvas, text])}</b>{js.Object.new()}""")
    )
    same(app.innerHTML, "<i></i><b><canvas></canvas>text</b>[object Object]")
    left.value = True
    flush()
    same(app.innerHTML, "<i><canvas></canvas></i><b>gone</b>[object Object]")
