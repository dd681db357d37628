"""Somebody else changes the DOM. A view goes on updating, and removes only what it owns."""

import pytest
from support import show

# Each replaces the text nodes under #app, and marks what it wrote by upper case.
TRANSLATE = """([wrap, empty]) => {
    const walker = document.createTreeWalker(app, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
        if ((!text.data.trim() && !empty) || text.parentNode.matches("font, span")) continue;
        const made = document.createRange().createContextualFragment(wrap);
        (made.querySelector(":not(:has(*))") ?? made).append(text.data.toUpperCase());
        text.replaceWith(made);
    }
}"""
HIGHLIGHT = """() => {
    const walker = document.createTreeWalker(app, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((t) => t.length && !t.parentNode.matches("mark"))) {
        const range = new Range();
        range.setStart(text, text.length >> 1);
        range.setEnd(text, (text.length >> 1) + 1);
        range.surroundContents(document.createElement("mark"));
    }
}"""
FONTS = "<font><font></font></font>"
MEDDLERS = {
    "translator": (TRANSLATE, [FONTS, False]),
    "translator of empty text too": (TRANSLATE, [FONTS, True]),
    "spans": (TRANSLATE, ["<span></span>", False]),
    "new text nodes": (TRANSLATE, ["", False]),
    "highlighter": (HIGHLIGHT, None),
    "normalize": ("() => app.normalize()", None),
}


@pytest.fixture(params=MEDDLERS)
def meddle(request, tab):
    return lambda: tab.page.evaluate(*MEDDLERS[request.param])


def shown(tab):
    return tab.page.text_content("#app").lower()


def test_text_goes_on_updating(tab, meddle):
    setup = "n = Signal(0)\ndef add(): n.value += 1"
    show(tab, setup, "<p>{n}</p><p>a {n} b {n}{n}</p>{n} c<button onclick={add}>+</button>")
    for n in (1, 2, 3):
        meddle()
        tab.page.click("#app button")
        assert shown(tab) == f"{n}a {n} b {n}{n}{n} c+"


def test_a_branch_takes_its_own_nodes_and_no_others(tab, meddle):
    setup = """
        on = Signal(True)
        def toggle(): on.value = not on.value
        branch = lambda: html(t"<i>!</i> unsaved") if on.value else None"""
    show(tab, setup, "<div>{branch}<button onclick={toggle}>save</button></div>")
    for expected in ["save", "! unsavedsave"] * 2:
        meddle()
        tab.page.click("#app button")
        assert shown(tab) == expected


def test_rows_of_bare_text_follow_random_edits(tab, meddle):
    setup = """
        import random
        rng, rows = random.Random(1), Signal([1, 2, 3])
        def row(n): return html(t"r{n}{(lambda: html(t'x<b>y</b>z') if len(rows.value) % 2 else 'w')};")"""
    show(tab, setup, "({each(rows, row)})")
    for _ in range(12):
        meddle()
        rows = tab.python("rows.value = rng.sample(range(14), rng.randint(0, 12)); rows.value")
        middle = "xyz" if len(rows) % 2 else "w"
        assert shown(tab) == f"({''.join(f'r{n}{middle};' for n in rows)})"


def test_the_translation_of_fixed_text_stays(tab):
    show(tab, "name = Signal('ada')", "<p>hello {name}, again</p>")
    tab.page.evaluate(TRANSLATE, [FONTS, False])
    tab.python("name.value = 'bo'")
    assert tab.page.text_content("#app") == "HELLO bo, AGAIN"


def test_what_others_put_among_the_rows_stays(tab):
    setup = "rows = Signal(range(12)); row = lambda n: html(t'<i>{n}</i><b></b>' if n.value == 5 else t'<i>{n}</i>')"
    show(tab, setup, "<p>{each(rows, row)}</p>")
    tab.page.evaluate(
        "for (const i of [0, 5, 11]) app.querySelectorAll('i')[i].after(document.createElement('hr'))"
    )
    for rows in ("range(11, -1, -1)", "[3]", "range(12)", "[]"):
        tab.python(f"rows.value = {rows}")
        assert tab.page.locator("#app hr").count() == 3
    assert tab.page.inner_html("#app p") == "<hr>" * 3


def test_a_list_goes_on_inside_a_wrapper_that_a_library_put_around_it(tab):
    show(tab, "rows = Signal([1, 2])", "<p>{each(rows, lambda n: html(t'<i>{n}</i>'))}</p>")
    tab.page.evaluate("""() => {
        const [p, box] = [app.firstChild, document.createElement("div")];
        box.append(...p.childNodes);
        p.append(box);
    }""")
    tab.python("rows.value = [2, 3, 1, 4]")
    assert tab.page.inner_html("#app p") == "<div><i>2</i><i>3</i><i>1</i><i>4</i></div>"


@pytest.mark.parametrize(
    "place",
    [
        "js.document.body",
        "js.document.body.appendChild(js.document.createElement('div')).attachShadow(mode='open')",
    ],
)
def test_an_element_that_a_ref_moves_keeps_working_and_leaves_with_its_view(tab, place):
    setup = f"""
        on, name, box = Signal(True), Signal(""), Signal(False)
        def close(): on.value = False
        pop = html(t'''<p><span id=pop ref={{(lambda element: {place}.append(element))}}>
            <input id=name bind:value={{name}}><input id=box type=checkbox bind:checked={{box}}>
            <button onclick={{close}}>{{name}}</button></span></p>''')"""
    show(tab, setup, "{(lambda: pop if on.value else None)}<b>stays</b>")
    tab.page.type("#name", "abc")
    tab.page.click("#box")
    assert (tab.python("box.value"), tab.page.inner_text("#pop button")) == (True, "abc")
    tab.page.click("#pop button")
    assert (tab.page.locator("#pop").count(), shown(tab)) == (0, "stays")


def test_no_name_of_a_control_breaks_a_patch(tab):
    names = tab.page.evaluate("""() => {
        const names = [];
        for (const name in document.createElement("form")) names.push(name);
        return names;
    }""")
    setup = f"""
        rows, tone, received = Signal([1, 2, 3]), Signal("a"), []
        controls = raw("".join(f"<input type=hidden name={{name}}>" for name in {names}))
        def row(n):
            inner = each(rows, lambda m: html(t"<u>{{m}}</u>"))
            return html(t'''<form id=f{{n}} class={{tone}} style="order: {{n}}" .title={{tone}}
                onclick={{(lambda: rows.update(lambda old: [m for m in old if m != n.value]))}}>
                <input type=hidden name=firstChild><input type=hidden name=nextSibling>
                {{controls}}<button type=button name=remove>{{n}}</button>{{inner}}</form>
                <img name=importNode><img name=createElement><img name=querySelectorAll>''')"""
    show(tab, setup, "{each(rows, row)}")
    tab.python("rows.value = [3, 1, 4, 2]; tone.value = 'b'")
    box = tab.page.evaluate(
        "() => app.getElementsByTagName('button')[1].getBoundingClientRect().toJSON()"
    )
    tab.page.mouse.click(box["x"] + 3, box["y"] + 3)
    assert "".join(tab.page.evaluate("app.textContent").split()) == "334243422342"
    assert tab.page.evaluate("app.innerHTML").count('class="b" title="b" style="order: ') == 3
