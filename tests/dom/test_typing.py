"""Forms, with real keystrokes."""

import pytest
from support import show


def test_each_kind_of_control_goes_both_ways(tab):
    show(
        tab,
        "s = [Signal(v) for v in ('', 'a', None, 150, False, 'b')]",
        """<input id=text bind:value={s[0]}><textarea bind:value={s[1]}></textarea>
        <input type=number bind:value={s[2]}><input bind:value={s[3]} type=range max={200}>
        <input type=checkbox bind:checked={s[4]}>
        <select bind:value={s[5]}><option>a<option>b<option>c</select>""",
    )
    tab.page.focus("#text")
    for key in "h é Tab End Enter Tab 4 . 5 Tab ArrowRight Tab Space Tab ArrowDown".split():
        (tab.page.keyboard.type if len(key) == 1 else tab.page.keyboard.press)(key)
    assert tab.python("repr([x.value for x in s])") == r"['hé', 'a\n', 4.5, 151, True, 'c']"
    tab.python("for x, v in zip(s, ('new', '', None, 0, False, 'a')): x.value = v")
    shown = "[...app.children].map((e) => (e.type === 'checkbox' ? e.checked : e.value))"
    assert tab.page.evaluate(shown) == ["new", "", "", "0", False, "a"]


@pytest.mark.parametrize(
    ("typed", "value"),
    [("-1.050", "-1.05"), ("1e2", "100.0"), ("007", "7"), ("-", "None"), ("9" * 20, "9" * 20)],
)
def test_a_half_typed_number_is_left_alone(tab, typed, value):
    show(tab, "n = Signal(None)", "<input type=number bind:value={n}>")
    tab.page.type("input", typed)
    assert tab.python("repr(n.value)") == value
    tab.page.keyboard.type("1")
    assert tab.page.input_value("input") == f"{typed}1"


def test_the_caret_stays_when_the_program_rewrites_the_text(tab):
    setup = "s = Signal('AD'); Effect(lambda: setattr(s, 'value', s.value.upper()))"
    show(tab, setup, "<input bind:value={s}>")
    tab.page.focus("input")
    tab.page.keyboard.press("Home")
    tab.page.keyboard.press("ArrowRight")
    tab.page.keyboard.type("bc")
    assert tab.page.input_value("input") == "ABCD"


def test_typing_and_composing_survive_sorting(tab):
    setup = (
        "order, texts = Signal([0, 1, 2, 3]), [Signal('[]') for _ in range(4)]\n"
        "row = lambda i: html(t'<p><input id=f{i} bind:value={texts[i.value]}></p>')"
    )
    show(tab, setup, "{each(order, row)}")
    ime = tab.context.new_cdp_session(tab.page)
    tab.page.focus("#f0")
    tab.page.keyboard.press("Home")
    tab.page.keyboard.press("ArrowRight")
    tab.page.keyboard.type("a")
    tab.python("order.value = [3, 1, 2, 0]; flush(); order.value = [1, 2, 3, 0]")
    for text in ("に", "にほ"):
        ime.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})
        tab.python("order.value = order.value[::-1]; texts[1].value += '!'")
    ime.send("Input.insertText", {"text": "日本"})
    tab.page.keyboard.type("b")
    assert tab.python("texts[0].value") == tab.page.input_value("#f0") == "[a日本b]"
    assert (
        tab.page.evaluate("[...app.querySelectorAll('input')].map((e) => e.id[1]).join('')")
        == "1230"
    )


def test_bind_lets_a_composition_end_and_then_catches_up(tab):
    tab.python("""
        from inside.harness import element, scope
        s = Signal("")
        with scope():
            bind(element("<input>"), s, "value", events=["input"])
            Effect(lambda: setattr(s, "value", s.value.upper()))""")
    ime = tab.context.new_cdp_session(tab.page)
    tab.page.focus("input")
    for text in ("a", "ab"):
        ime.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})
    assert tab.page.input_value("input") == "ab"
    ime.send("Input.insertText", {"text": "abé"})
    assert tab.python("s.value") == tab.page.input_value("input") == "ABÉ"


def test_a_click_that_restyles_its_checkbox_still_counts(tab):
    setup = "tags, n = Signal([]), Signal(0)\ndef clicked(): n.value += 1"
    show(tab, setup, "<input type=checkbox value=a bind:group={tags} class={n} onclick={clicked}>")
    tab.page.click("input")
    assert tab.python("tags.value") == ["a"]
    assert tab.page.is_checked("input")
