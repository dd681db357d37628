import asyncio
import gc
import itertools
import operator
import random

import js
from inside.harness import element, live_objects, live_proxies, raises, reported, same, show, watch
from microtick import Effect, Resource, Scope, Signal, bind, each, flush, html, loop, mount, raw
from microtick.dom.patch._patch import page


def test_text_holes():
    price, word = Signal(1.5), Signal("<i>")
    app = show(
        html(t"<b>{price:.2f}</b> {word!r} {0}{False}{None}{''} {(lambda: price.value * 2):>4}")
    )
    same(app.innerHTML, "<b>1.50</b> '&lt;i&gt;' 0False  3.0")
    price.value, word.value = 2, "é"
    flush()
    same(app.textContent, "2.00 'é' 0False    4")


def test_any_value_arrives_whole():
    value = Signal("")
    node = show(html(t"<p title={value}>{value}</p>")).firstChild
    for value.value in (2**64 + 1, "👩‍👩‍👧 \0 \u2028 \\ \" ' \r\n", "\ud800"):
        flush()
        same((node.textContent, node.title), (str(value.value),) * 2)
    value.value = 10**5000
    flush()
    same(node.textContent, "1" + "0" * 5000)


def test_attributes_and_properties():
    tone, on = Signal("a"), Signal(True)
    view = html(t"""
        <input class="x &amp; {tone}-{1}" title={tone} disabled={on} aria-busy={on}
            .extra={on}/>""")
    node = show(view).firstChild
    same(node.outerHTML, '<input class="x &amp; a-1" title="a" disabled="" aria-busy="true">')
    tone.value, on.value = None, False
    flush()
    same((node.outerHTML, node.extra), ('<input class="x &amp; -1" aria-busy="false">', False))


def test_rows_svg_textarea_and_custom_elements():
    js.eval("""customElements.define("x-card", class extends HTMLElement {
        set data(value) { this.got = value; }
        connectedCallback() { this.early = this.got.n; }
    })""")
    cell, dot = html(t"<td>{1}<td>{2}"), html(t"<circle r={3} /><a href={'#x'}></a>")
    app = show(
        html(t"""
        <table><tbody>{[html(t"<tr>{cell}</tr>")] * 2}</tbody></table>
        <svg viewBox="0 0 {9} 9">{dot}<foreignObject>{html(t"<p></p>")}</foreignObject></svg>
        <textarea>a {"</textarea>"}</textarea><x-card .data={ {"n": 7} }></x-card>""")
    )
    same(app.querySelectorAll("tbody > tr > td").length, 4)
    same(app.querySelector("circle").r.baseVal.value, 3)
    same(app.querySelector("svg").viewBox.baseVal.width, 9)
    assert "svg" in app.querySelector("a").namespaceURI
    assert "xhtml" in app.querySelector("p").namespaceURI
    same(app.querySelector("textarea").value, "a </textarea>")
    same(app.querySelector("x-card").early, 7)


def test_a_hole_switches_between_all_its_kinds():
    kinds = {
        "": None,
        "text": "text",
        "<i>a</i><i>b</i>": html(t"<i>a</i><i>b</i>"),
        "<b>1</b>x": [html(t"<b>{1}</b>"), None, "x"],
        "<u>raw</u>": raw("<u>raw</u>"),
        "12": each([1, 2], lambda n: html(t"{n}")),
    }
    content = Signal(None)
    app = show(html(t"[{content}]"))
    for pair in itertools.permutations(kinds, 2):
        for markup in pair:
            content.value = kinds[markup]
            flush()
            same(app.innerHTML, f"[{markup}]")


def test_a_branch_that_is_switched_away_is_disposed_before_it_can_run():
    user, log = Signal({"name": "Ada"}), []

    def card():
        Effect(lambda: lambda: log.append("ended"))
        return html(t"<b>{(lambda: user.value['name'])}</b>")

    app = show(html(t"{(lambda: card() if user.value else 'nobody')}"))
    user.value = None
    flush()
    same((app.innerHTML, log), ("nobody", ["ended"]))


def test_a_round_is_one_call_and_effects_see_it():
    rows, seen, calls = Signal([1]), [], []
    app = show(
        html(t"<p>{(lambda: len(rows.value))}</p>{each(rows, lambda n: html(t'<i>{n}</i>'))}")
    )
    binding = bind("body", rows, "title")
    effect = Effect(lambda: seen.append((len(rows.value), app.textContent)))
    apply = page.apply
    page.apply = lambda *patch: calls.append(apply(*patch))
    rows.value = [3, 2, 1]
    flush()
    page.apply = apply
    same((len(calls), seen[-1]), (1, (3, "3321")))
    same(js.document.body.title, "[3, 2, 1]")
    binding.dispose()
    effect.dispose()


async def test_events():
    log = []

    def stop(event):
        event.stopPropagation()
        log.append((event.currentTarget.id, event.relatedTarget, event.target.getAttribute("no")))

    async def slow(event):
        event.preventDefault()
        await asyncio.wait_for(asyncio.sleep(0), 1)
        log.append("slow")

    app = show(
        html(t"""
        <div onclick={(lambda i=5: log.append(i))} onfocus={(lambda: log.append("bubbled"))}>
            <p id="p" onclick={stop}><b>x</b></p>
            <input type="checkbox" onclick={slow} onfocus={(lambda: log.append("focus"))}>
        </div>""")
    )
    app.querySelector("b").click()
    box = app.querySelector("input")
    box.focus()
    box.click()
    await asyncio.sleep(0.02)
    same((log, box.checked), ([("p", None, None), "focus", 5, "slow"], False))


def test_refs_come_after_the_patch_and_events_wait_for_its_end():
    step, log = Signal(0), []

    def blurred():
        log.append(app.textContent)

    field = html(t"<input ref={(lambda node: node.focus())}>")
    app = show(
        html(t"<div onfocusout={blurred}>{(lambda: None if step.value else field)}{step}</div>")
    )
    same(js.document.activeElement.localName, "input")
    step.value = 1
    flush()
    same(log, ["1"])


def test_dangerous_values_reach_nothing():
    url = Signal("/fine")
    with reported() as errors:
        app = show(
            html(t"""
            <a href={url}></a><a href="java{"script:f()"}"></a><a .href={url}></a>
            <svg><set attributeName="href" to={url} /></svg><iframe srcdoc={"<b>"}></iframe>
            <p .innerHTML={"<b>x</b>"}></p>""")
        )
        url.value = "\tJAVA\nSCRIPT:f()"
        flush()
    same(len(errors), 5)
    assert "script" not in app.innerHTML.lower() and not app.querySelector("b, [srcdoc]")
    assert all("templates.py:" in error for error in errors)


def test_bad_templates_are_refused_with_their_place():
    x = "x"
    for kind, message, make in [
        (TypeError, "t-string", lambda: html(f"<p>{x}</p>")),
        (TypeError, "onclick needs a function", lambda: html(t"<p onclick={x}></p>")),
        (TypeError, "Signal", lambda: html(t"<input bind:value={x}>")),
        (ValueError, "no text beside", lambda: html(t"<p onclick='f({x})'></p>")),
        (ValueError, "tag's name", lambda: html(t"<{x}></{x}>")),
        (ValueError, "tag's name", lambda: html(t"<h{x}></h1>")),
        (ValueError, "attribute's name", lambda: html(t"<p {x}></p>")),
        (ValueError, "<script>", lambda: html(t"<script>{x}</script>")),
        (ValueError, "<script>", lambda: html(t"<script src={x}></script>")),
        (ValueError, "<style>", lambda: html(t"<svg><STYLE>{x}</style></svg>")),
        (
            ValueError,
            r"templates.py:\d+, line 2, column 7: </div>",
            lambda: html(t"<div>\n<b>{x}</div>"),
        ),
        (ValueError, "never closed", lambda: html(t"<div>{x}")),
        (ValueError, "<tr> cannot stand", lambda: html(t"<div><tr><td>{x}</td></tr></div>")),
        (ValueError, "<b> cannot stand", lambda: html(t"<table><tr><b>{x}</b></tr></table>")),
        (ValueError, "<div> cannot be inside <p>", lambda: html(t"<p><b><div></div></b></p>")),
        (ValueError, "<a> cannot be inside <a>", lambda: html(t"<a><b><a></a></b></a>")),
        (ValueError, "open quote", lambda: html(t'<p class="a>{x}</p>')),
        (ValueError, "drops a hole", lambda: show(html(t"<template>{x}</template>"))),
    ]:
        with raises(kind, message):
            make()


def test_errors_are_reported_and_the_page_goes_on():
    n = Signal(0)

    def row(item):
        return html(t"<i>{6 // item.value}</i>")

    with reported() as errors:
        app = show(
            html(t"<b onclick={(lambda: 1 / 0)}>{(lambda: 1 // n.value)}</b>{each([2, 0, 3], row)}")
        )
        app.firstChild.click()
    same(app.innerHTML, "<b></b><i>3</i><i>2</i>")
    same([('templates.py", line' in error) for error in errors], [True] * 3)
    n.value = 1
    flush()
    same(app.textContent, "132")


async def test_a_resource_is_live_in_a_hole():
    async def fetch():
        await asyncio.wait_for(asyncio.sleep(0.001), 1)
        return "Ada"

    user = Resource(fetch, initial="?")
    app = show(html(t"{user} {(lambda: user.loading)}"))
    same(app.textContent, "? True")
    await asyncio.sleep(0.05)
    same(app.textContent, "Ada False")


def test_fresh_dicts_patch_only_the_cells_that_changed():
    def row(item):
        return html(t"<p>{(lambda: item.value['a'])}<b>{(lambda: item.value['b'])}</b></p>")

    rows = Signal([{"id": i, "a": i, "b": i} for i in range(5)])
    app = show(each(rows, row, key=operator.itemgetter("id")))
    changes = watch(app)
    rows.value = [{"id": i, "a": i, "b": "!" if i == 3 else i} for i in range(5)]
    flush()
    same([change.type for change in changes()], ["characterData"])
    with rows.mutate() as value:
        value[0]["a"] = "in place "
    flush()
    same(app.textContent, "in place 011223!44")


def test_bad_keys_raise_and_the_list_stays():
    rows = Signal([1, 2])
    app = show(each(rows, lambda n: html(t"<p>{n}</p>")))
    for kind, key, rows.value in (
        (ValueError, "key 7", [7, 1, 7]),
        (ValueError, "key 1", [1, 1, 2]),
        (ValueError, "key 2", [1, 2, 2]),
        (TypeError, r"key \[3\]", [[3]]),
    ):
        with raises(kind, key):
            flush()
        same(app.textContent, "12")
    with raises(ValueError, "key 'a'"):
        show(each(["a", "a"], lambda n: n))
    rows.value = [2]
    flush()
    same(app.textContent, "2")


def fewest_moves(old, new):
    order = [old.index(key) for key in new if key in old]
    runs = []
    for at in order:
        runs.append(1 + max((n for n, a in zip(runs, order, strict=False) if a < at), default=0))
    return len(order) - max(runs, default=0)


def test_random_edits_keep_nodes_and_make_the_fewest_moves():
    def row(item):
        return html(t"{(lambda: item.value % 3 or html(t'<u></u>'))}<p id='k{item}'>{item};</p>")

    for seed in range(15):
        rng, rows = random.Random(seed), Signal([])
        app = show(html(t"<div>{'(' * (seed % 2)}{each(rows, row)}</div>"))
        changes, nodes = watch(app), {}
        for _ in range(25):
            old, new = rows.value, [key for key in rows.value if rng.random() < 0.9]
            for key in rng.sample(range(40), rng.randint(0, 5)):
                if key in new:
                    new.remove(key)
                new.insert(rng.randint(0, len(new)), key)
            if len(old) > 3 and rng.random() < 0.2:
                new, (a, b) = old[:], rng.sample(range(len(old)), 2)
                new[a], new[b] = new[b], new[a]
            rows.value = new = rng.choice([new] * 8 + [[], new[::-1], rng.sample(new, len(new))])
            flush()
            same(app.textContent, "(" * (seed % 2) + "".join(f"{k % 3 or ''}{k};" for k in new))
            now = {key: app.querySelector(f"#k{key}") for key in new}
            assert all(now[key] == nodes[key] for key in new if key in old)
            added = sum(n.nodeName == "P" for change in changes() for n in change.addedNodes)
            same(added - len(set(new) - set(old)), fewest_moves(old, new))
            nodes = now


def test_choices_keep_their_python_values():
    size, tags, pick, options = Signal(2), Signal({"b"}), Signal(["x"]), Signal([])
    radios = [html(t"<input type=radio name=s value={n} bind:group={size}>") for n in (1, 2)]
    boxes = [html(t"<input type=checkbox bind:group={tags} value={v}>") for v in "ab"]
    items = each(options, lambda o: html(t"<option value={o}>{o}</option>"))
    app = show(html(t"{radios}{boxes}<select multiple bind:value={pick}>{items}</select>"))
    inputs, select = app.querySelectorAll("input"), app.querySelector("select")
    same([node.checked for node in inputs], [False, True, False, True])
    inputs[0].click()
    inputs[2].click()
    same((size.value, tags.value), (1, {"a", "b"}))
    options.value = [3, "x"]  # after the select was first written
    flush()
    same([option.value for option in select.selectedOptions], ["x"])
    select.options[0].selected = True
    select.dispatchEvent(js.Event.new("change"))
    same(pick.value, [3, "x"])


async def test_a_thousand_mounts_leave_nothing_behind():
    shared = Signal(0)

    def app():
        Effect(lambda: shared.value)
        loop.set_interval(print, 10_000)
        rows = each(lambda: [shared.value, -1], lambda n: html(t"<li onclick={print}>{n}</li>"))
        return html(
            t"<ul .fn={[object()]} ref={id}>{rows}</ul><input bind:value={shared}>{shared:>3}"
        )

    async def census(rounds):
        gc.collect()
        gc.disable()
        for _ in range(rounds):
            scope = mount("#app", app)
            shared.value += 1
            flush()
            scope.dispose()
        del scope
        cycles = gc.collect()
        gc.enable()
        await loop.next_task()
        nodes = js.document.querySelector("#app").childNodes.length
        return cycles, live_objects(), live_proxies(), page.counts(), nodes

    await census(2)
    baseline = await census(2)
    after = await census(1000)  # other tests' objects may have gone meanwhile
    assert all(now <= before for now, before in zip(after, baseline, strict=True))
    same((baseline[0], shared._targets), (0, None))


def test_a_query_string_keeps_its_ampersands():
    link = show(html(t"<a href='/?a={1}&copy={2}&region=x&amp;&notes;&#33;'></a>")).firstChild
    same(link.getAttribute("href"), "/?a=1&copy=2&region=x&&notes;!")


def test_a_boolean_attribute_follows_truth():
    value = Signal(None)
    button = show(html(t"<button disabled={value} tabindex={value}></button>")).firstChild
    for value.value in (0, 2, "", "x", [], [0], False, True):
        flush()
        same(button.disabled, bool(value.value))
    value.value = 0
    flush()
    same(button.getAttribute("tabindex"), "0")


def test_true_false_and_none_can_be_chosen():
    answer, values = Signal(False), (True, False, None)
    radios = [html(t"<input type=radio name=a value={v} bind:group={answer}>") for v in values]
    options = [html(t"<option value={v}>Label</option>") for v in values]
    app = show(html(t"{radios}<select bind:value={answer}>{options}</select>"))
    inputs, select = app.querySelectorAll("input"), app.querySelector("select")
    same(select.selectedIndex, 1)
    for at in (0, 2, 1):
        inputs[at].click()
        flush()
        assert answer.value is values[at]
        same((select.selectedIndex, [n.checked for n in inputs].index(True)), (at, at))


def test_a_refused_choice_checks_the_old_radio_button_again():
    size = Signal("s")
    size.subscribe(lambda *_: setattr(size, "value", "s"))
    app = show([html(t"<input type=radio name=r value={v} bind:group={size}>") for v in "sl"])
    app.children[1].click()
    flush()
    same([node.checked for node in app.children], [True, False])


def test_one_way_values_reach_controls_that_were_touched_or_filled_late():
    level, options = Signal(150), Signal([])
    items = each(options, lambda o: html(t"<option>{o}</option>"))
    slider, select = show(
        html(t"<input type=range value={level} max={200}><select .value={level}>{items}</select>")
    ).children
    options.value = [7, 150, 9]
    flush()
    same((slider.value, select.value), ("150", "150"))
    slider.value = "3"
    level.value = 9
    flush()
    same((slider.value, select.value), ("9", "9"))


def test_nested_lists_with_several_roots_follow_random_edits():
    def group(item):
        members = each(lambda: item.value[1], lambda n: html(t"{n}<i>,</i>"))
        return html(t"{members}<b>{(lambda: item.value[0])}</b>{members}")

    rng, groups = random.Random(1), Signal([])
    app = show(each(groups, group, key=operator.itemgetter(0)))
    for _ in range(100):
        keys = rng.sample("abcde", rng.randint(0, 5))
        groups.value = [(key, rng.sample(range(14), rng.randint(0, 12))) for key in keys]
        flush()
        texts = [(key, "".join(f"{n}," for n in members)) for key, members in groups.value]
        same(app.textContent, "".join(text + key + text for key, text in texts))


def test_a_mount_made_by_a_ref_ends_with_its_element():
    shown, count = Signal(True), Signal(0)
    inner = html(t"<button onclick={(lambda: count.update(lambda n: n + 1))}>{count}</button>")
    outer = html(t"<div ref={(lambda node: mount(node, inner))}></div>")
    app = show(html(t"{(lambda: outer if shown.value else None)}"))
    app.querySelector("button").click()
    flush()
    same(app.textContent, "1")
    shown.value = False
    flush()
    same((app.innerHTML, count._targets), ("", None))


def test_a_view_works_in_a_shadow_root():
    root, rows = element("<div></div>").attachShadow(mode="open"), Signal([1, 2, 3])
    reverse = lambda: rows.update(lambda old: old[::-1])  # noqa: E731
    scope = mount(root, each(rows, lambda n: html(t"<input onchange={reverse}>{n}")))
    field = root.querySelector("input")
    field.focus()
    field.dispatchEvent(js.Event.new("change"))
    flush()
    same((root.textContent, root.activeElement), ("321", field))
    scope.dispose()
    same(root.childNodes.length, 0)


def test_a_mount_may_be_disposed_by_anything_in_it():
    other, baseline = Signal(0), page.counts()

    def close():
        scope.dispose()

    def leave(*_):
        close()
        Effect(lambda: other.value)

    for branch in (
        html(t"<p onclick={close}>{other}</p>"),
        html(t"<p ref={leave}>{other}</p>"),
        html(t"{other}{leave}{other}"),
        each([1, 2], lambda _: leave() or html(t"{other}")),
        each(leave, str),
    ):
        content = Signal(None)
        scope = mount("#app", html(t"<div>{content}{other}</div>"))
        content.value = branch
        flush()
        if clickable := js.document.querySelector("#app p"):
            clickable.click()
        left = js.document.querySelector("#app").childNodes.length
        same((left, other._targets, page.counts()), (0, None, baseline))


def test_errors_in_odd_places_are_reported_at_once():
    class Unspeakable:
        def __str__(self):
            raise ZeroDivisionError

    odd = Signal(Unspeakable())
    show(lambda: Effect(lambda: lambda: 1 / 0) and None)
    with reported() as errors:
        app = show(
            html(t"<p title={odd} ref={(lambda _: 1 / 0)}>{odd}<input bind:value={odd}>{1:s}!</p>")
        )
    same((len(errors), app.innerHTML), (6, "<p><input>!</p>"))


def test_a_list_that_contains_itself_is_an_error_and_no_crash():
    def tree(_):
        return html(t"{each([1], tree)}")

    with reported() as errors:
        try:
            show(tree(None))
        except RecursionError:
            errors.append("RecursionError")
    assert any("RecursionError" in error for error in errors)
    same(show(html(t"{'alive'}")).textContent, "alive")


def test_a_script_cannot_be_mounted_on():
    with raises(ValueError, "<script>"):
        mount(element("<script></script>"), html(t"{'f()'}"))


def test_end_tags_that_html_lets_one_leave_out():
    app = show(
        html(t"<table><caption>{1}<colgroup><col><thead><tr><th>{2}<tbody><tr><td><p>{3}</table>")
    )
    same(
        [node.localName for node in app.firstChild.children], "caption colgroup thead tbody".split()
    )
    same(app.textContent, "123")


def test_a_function_may_return_a_signal_in_any_hole():
    n, views = Signal(1), {"a": html(t"<b>!</b>")}
    app = show(html(t"<p class='a{(lambda: n)}'>{(lambda: n):02}{(lambda: n)}{views.values()}</p>"))
    n.value = 2
    flush()
    same(app.innerHTML, '<p class="a2">022<b>!</b></p>')


def test_an_async_function_in_any_hole_is_pointed_to_resource():
    async def slow(*_):
        pass

    with reported() as errors:
        app = show(html(t"<p class='a {slow}'>{slow}{slow()}{each([1], slow)}</p>"))
    same(app.innerHTML, "<p></p>")
    same(["slow is async" in error and "Resource" in error for error in errors], [True] * 4)


def test_standard_events_may_be_written_in_any_case():
    log = []
    node = show(html(t"<input onClick={log.append} onFocusIn={log.append}>")).firstChild
    node.focus()
    node.click()
    same([event.type for event in log], ["focusin", "click"])


async def test_a_view_may_mount_its_own_successor():
    n = Signal(0)

    def move_on(*_):
        mount("#app", html(t"{n}"))

    for first in (lambda: loop.set_timeout(move_on) and "wait", html(t"<p ref={move_on}>wait</p>")):
        with Scope() as outer:
            app = show(first)
        while app.textContent == "wait":
            await loop.next_task()
        n.value += 1
        flush()
        same(app.textContent, str(n.value))
        outer.dispose()
        same((app.textContent, n._targets), ("", None))


def test_null_inside_converted_data_arrives_as_none():
    seen = []
    app = show(html(t"<p onpick={(lambda event: seen.append(event.detail.to_py()))}></p>"))
    app.firstChild.dispatchEvent(js.eval("new CustomEvent('pick', {detail: {a: [null], b: null}})"))
    same(seen, [{"a": [None], "b": None}])
