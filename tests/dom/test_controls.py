"""A control's state follows its hole, whatever the user has done to it."""

import itertools

import pytest
from support import show

NOTIFYING = "equals=lambda old, new: False"


def state(tab, expression):
    return tab.page.evaluate(
        f"(() => {{ const e = app.firstElementChild; return {expression} }})()"
    )


@pytest.mark.parametrize(
    ("markup", "read", "values", "keys"),
    [
        ("<select value={s}><option>a<option>b<option>c</select>", "e.value", "bab", "ArrowDown"),
        ("<select .value={s}><option>a<option>b<option>c</select>", "e.value", "bab", "ArrowDown"),
        ("<textarea value={s}></textarea>", "e.value", "aba", "x"),
        ("<textarea>{s}</textarea>", "e.value", "aba", "x"),
        ("<input VALUE={s}>", "e.value", "aba", "x"),
        ("<output value={s}></output>", "e.value", "aba", ""),
        ("<input type=checkbox checked={s}>", "e.checked", [True, False, True], "Space"),
        (
            "<input type=checkbox indeterminate={s}>",
            "e.indeterminate",
            [True, False, True],
            "Space",
        ),
        ("<video muted={s}></video>", "e.muted", [True, False, True], ""),
        ("<audio volume={s}></audio>", "e.volume", [0.5, 0, 1], ""),
        ("<p translate={s}></p>", "e.translate", [False, True], ""),
        ("<p spellcheck={s}></p>", "e.spellcheck", [False, True], ""),
        ("<p writingsuggestions={s}></p>", "e.writingSuggestions == 'true'", [False, True], ""),
        (
            "<input autocomplete={s}>",
            "e.autocomplete == 'on' || e.autocomplete != 'off'",
            [False, True],
            "",
        ),
        (
            "<select multiple value={s}><option>a<option>b</select>",
            "[...e.selectedOptions].map((o) => o.value)",
            [["a", "b"], [], ["b"]],
            "ArrowDown",
        ),
    ],
)
def test_it_follows_its_hole(tab, markup, read, values, keys):
    show(tab, f"s = Signal({values[0]!r})", markup)
    for value in values:
        tab.python(f"s.value = {value!r}")
        assert state(tab, read) == value
        if keys:
            tab.page.press("#app > *", keys)


def test_a_new_source_is_loaded(tab):
    show(tab, "s = Signal('data:audio/wav,1')", "<audio><source src={s}></audio>")
    tab.python("s.value = 'data:audio/wav,2'")
    tab.page.wait_for_function("app.firstChild.currentSrc.endsWith('2')")


@pytest.mark.parametrize(
    "markup",
    [
        "<div contenteditable .textContent={s} oninput={copy}></div>",
        "<div contenteditable .innerText={s} oninput={copy}></div>",
        "<div contenteditable={True} oninput={copy}>{s}</div>",
        "<div contenteditable ref={(lambda e: bind(e, s))} oninput={copy}></div>",
    ],
)
@pytest.mark.parametrize("change", ["str", "str.upper"])
def test_typing_in_an_editable_element_keeps_its_order(tab, markup, change):
    show(tab, f"s = Signal('')\ndef copy(e): s.value = {change}(e.target.textContent)", markup)
    tab.page.click("#app div")
    tab.page.keyboard.type("abd")
    tab.page.keyboard.press("ArrowLeft")
    tab.page.keyboard.type("cc")
    assert state(tab, "e.textContent") == tab.python("s.value") == eval(change)("abccd")


@pytest.mark.parametrize(
    "hole", [".value={n}", "value={n}", ".value={(lambda: n.value)}", 'value="{n:d}"']
)
def test_a_handler_that_clamps_has_the_last_word(tab, hole):
    setup = f"n = Signal(0, {NOTIFYING})\ndef clamp(e): n.value = min(int(e.target.value), 50)"
    show(tab, setup, f"<input {hole} oninput={{clamp}}>")
    tab.page.click("#app input", click_count=3)
    tab.page.keyboard.type("777")
    assert state(tab, "e.value") == "50"


def test_a_refused_click_is_undone(tab):
    setup = f"on = Signal(False, {NOTIFYING})\ndef refuse(): on.value = False"
    show(tab, setup, "<input type=checkbox checked={on} onchange={refuse}>")
    tab.page.click("#app input")
    assert state(tab, "e.checked") is False


def test_a_refreshed_row_leaves_a_half_typed_field_alone(tab):
    setup = "row = Signal({'name': 'Ada'})"
    show(tab, setup, "<input value={(lambda: row.value['name'])} onchange={print}>")
    tab.page.click("#app input")
    tab.page.keyboard.type(" L")
    tab.python("row.value = {'name': 'Ada'}")
    assert state(tab, "e.value") == "Ada L"


@pytest.mark.parametrize("hole", ["bind:value={v}", "value={v}", ".value={v}", "value=150.5"])
def test_the_order_in_which_limits_arrive_does_not_matter(tab, hole):
    writes = ["v.value = 150.5", "most.value = 200", "step.value = 0.5", "kind.value = 'range'"]
    for order in itertools.permutations(writes):
        setup = "v, most, step, kind = Signal(1), Signal(10), Signal(1), Signal('number')"
        show(tab, setup, f"<input {hole} max={{most}} step={{step}} type={{kind}}>")
        tab.python("; flush(); ".join(order))
        assert state(tab, "e.value") == "150.5", order


def test_a_new_limit_leaves_what_the_user_chose(tab):
    show(tab, "most = Signal(10)", "<input type=range value={5} max={most}>")
    tab.page.press("#app input", "ArrowRight")
    tab.python("most.value = 20")
    assert state(tab, "e.value") == "6"


@pytest.mark.parametrize(
    "options",
    [
        "{each(names, lambda name: html(t'<option>{name}</option>'))}",
        "{(lambda: [html(t'<option value={name}>x</option>') for name in names.value])}",
    ],
)
def test_new_options_leave_what_the_user_picked_while_it_is_there(tab, options):
    show(tab, "s, names = Signal('a'), Signal('ab')", f"<select value={{s}}>{options}</select>")
    tab.page.press("#app select", "ArrowDown")
    for write, shown in [
        ("names.value = 'abc'", "b"),
        ("names.value = 'cdba'", "b"),
        ("names.value = 'cda'", "a"),
        ("names.value = 'abe'; s.value = 'e'", "e"),
    ]:
        tab.python(write)
        assert state(tab, "e.value") == shown, write


@pytest.mark.parametrize("kind", ["checkbox", "radio"])
def test_a_new_name_or_value_leaves_the_users_tick(tab, kind):
    markup = f"<input type={kind} name={{n}} value={{v}} checked={{False}}>"
    show(tab, "n, v = Signal('a'), Signal('a')", markup)
    tab.page.click("#app input")
    for write in ("n.value = 'b'", "v.value = 'b'", "n.value = 'c'"):
        tab.python(write)
        assert state(tab, "e.checked") is True, write


def test_radio_buttons_that_exchange_names_stay_checked(tab):
    markup = "<input type=radio name={a} checked={True}><input type=radio name={b} checked={True}>"
    show(tab, "a, b = Signal('a'), Signal('b')", markup)
    tab.python("a.value, b.value = 'b', 'a'")
    assert state(tab, "[e.checked, e.nextSibling.checked]") == [True, True]


@pytest.mark.parametrize("rest", ["src={s}>", "><source src={s}>"])
def test_a_new_source_keeps_the_rate_and_the_users_volume(tab, rest):
    markup = f"<audio playbackRate={{2}} volume={{1}} {rest}</audio>"
    show(tab, "s = Signal('data:audio/wav,1')", markup)
    state(tab, "e.volume = 0.5")
    tab.python("s.value = 'data:audio/wav,2'")
    tab.page.wait_for_function("app.firstChild.currentSrc.endsWith('2')")
    assert state(tab, "[e.playbackRate, e.volume]") == [2, 0.5]


FORM = """<form onreset={on_reset}>
    <input id=text bind:value={s[0]}><input type=number value=3 bind:value={s[1]}>
    <input type=checkbox bind:checked={s[2]}><select bind:value={s[3]}><option>a<option>b</select>
    {[html(t"<input type=radio name=r value={v} bind:group={s[4]}>") for v in (1, 2)]}
    {[html(t"<input type=checkbox value={v} bind:group={s[5]}>") for v in "xy"]}
    <input ref={(lambda e: bind(e, s[6], "value", events=["input"]))}><input .value={s[7]}>
    <button type=reset>Reset</button><button type=button onclick={by_script}>Script</button></form>"""
SHOWN = """[...e.elements].slice(0, -2).map((c) => /checkbox|radio/.test(c.type) ? c.checked : c.value)"""
START = "['t', 7, True, 'b', 2, ['x', 'y'], 'u', 'v']"
FILLED = ["t", "7", True, "b", False, True, True, True, "u", "v"]


@pytest.mark.parametrize("button", ["Reset", "Script"])
@pytest.mark.parametrize(
    ("handler", "signals", "controls"),
    [
        (
            "pass",
            "['', 3, False, 'a', None, [], '', 'v']",
            ["", "3", False, "a", False, False, False, False, "", "v"],
        ),
        (f"[setattr(x, 'value', v) for x, v in zip(s, {START})]", START, FILLED),
        ("event.preventDefault()", START.replace("'t'", "'t!'"), ["t!", *FILLED[1:]]),
    ],
)
def test_after_a_reset_signals_and_controls_agree(tab, button, handler, signals, controls):
    setup = f"""
        s = [Signal(v) for v in {START}]
        def on_reset(event): {handler}
        def by_script(event): event.target.form.reset()"""
    show(tab, setup, FORM)
    tab.page.click("#text")
    tab.page.keyboard.type("!")
    for _ in range(2):
        tab.page.click(f"text={button}")
        assert tab.python("await loop.next_task(); repr([x.value for x in s])") == signals
        assert state(tab, SHOWN) == controls


@pytest.mark.parametrize(
    "control", ["bind:value={s}", "ref={(lambda e: bind(e, s, 'value', events=['input']))}"]
)
@pytest.mark.parametrize(
    ("steps", "left"),
    [
        ("s.value = s.value.strip(); form.reset()", ""),
        ("s.value = 'early'; form.reset(); flush()", ""),
        ("s.value = 'early'; form.reset(); s.value = 'next'", "next"),
    ],
)
def test_of_a_write_and_a_reset_the_later_wins(tab, control, steps, left):
    setup = f"s = Signal('')\ndef send(e): e.preventDefault(); form = e.target; {steps}"
    show(tab, setup, f"<form onsubmit={{send}}><input {control}>{{s}}</form>")
    tab.page.click("#app input")
    tab.page.keyboard.type("x \n")
    assert tab.python("await loop.next_task(); s.value") == left
    assert state(tab, "[e[0].value, e.textContent]") == [left, left]
