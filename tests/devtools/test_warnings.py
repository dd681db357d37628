"""Each mistake gets one warning with its line and the correct code, and the page runs on."""

import re

import pytest
from commands import serving, write
from microtick.build import apps
from microtick.build.archives import unpack
from support import Tab

# A comment gives what its line's warning must say. No other line may get one.
MAIN = '''import asyncio, operator
from dataclasses import dataclass
from microtick import *

count, flag, name, once = Signal(0), Signal(False), Signal("a"), Signal(0)
items, todos, fine, shown = Signal([1]), Signal([{"done": False}]), Signal([1]), Signal(0)
rows, typed, bound = Signal([{"done": 0}]), Signal(""), Signal("")
double, handlers = Computed(lambda: once.value * 2), {}


def add(n=1):
    pass


async def fail():
    raise KeyError("gone")


by_identity = Signal([1], equals=operator.is_)
leaky = Computed(lambda: Effect(add))  # made in a Computed is never disposed


async def load():
    Effect(add)  # made in a Resource's function
    with Scope():
        Effect(add)


def click():
    by_identity.value += [2]  # with by_identity.mutate() as
    by_identity.value = by_identity.value
    leaky.value
    Resource(load)
    Effect(add)
    print(items.value)
    items.value.append(2)  # with items.mutate() as
    todos.value[0]["done"] = True  # with todos.mutate() as
    fine.value.append(2)
    fine.value = fine.value
    with fine.mutate() as value:
        value.append(3)
    count.value += 1
    once.value += 1
    shown.value += 1
    if flag:  # Write flag.value
        print(flag, count in [count, flag], name == None, f"{count!r}")
    name == "a"  # Compare name.value
    name != "a"  # Compare name.value
    f"{count}"  # Write count.value
    "n: " + str(double)  # Write double.value
    mount("#again", html(t"{count.value}"))


def row(todo):
    def wrong():
        todo.value["done"] += 1  # the signal of the whole list

    def right():
        with rows.mutate():
            todo.value["done"] += 1

    return html(t"""<button id="wrong" onclick={wrong}>{(lambda: todo.value["done"])}</button>
        <button id="right" onclick={right}>+</button>""")


def app():
    Resource(fail)  # KeyError: 'gone', and nothing reads its error
    read = Resource(fail)
    return html(t"""
        <button id="go" onclick={click}>{items} {todos} {fine}</button>
        <i onclick={add()}></i>  <!-- # Write onclick={{add}} -->
        <i onclick={add(2)}></i>  <!-- # Write onclick={{(lambda: add(2))}} -->
        <i onclik={add}></i>  <!-- # Write onclick. -->
        <i on:click={add}></i>  <!-- # Write onclick. -->
        <i onDoubleClick={add}></i>  <!-- # Write ondblclick. -->
        <b>{count.value}</b>  <!-- # Write {{count}} -->
        <b>{double.value + 1}</b>  <!-- # Write {{(lambda: double.value + 1)}} -->
        <i onclick={handlers.get("no")} onpick={add} onKeyDown={add} onitem-chosen={add}></i>
        {name.value} {once.peek()} {shown.value} {shown} {(lambda: read.error)}
        {(lambda: html(t"{flag.value}"))} {each(items, lambda n: html(t"{n.value}"))}
        <i onchanged={add} onclosed={add} onresized={add}></i> {each(rows, row, key=id)}
        <input id="typed" bind:value={typed}> {typed.value}  <!-- # Write {{typed}} -->
        <input id="bound" ref={(lambda e: bind(e, bound, "value", events=["input"]))}>
        {bound.value}  <!-- # Write {{bound}} -->
        <p id="again"></p>""")


mount("#app", app)
'''


def test_under_serve(browser, app):
    write(app, {"main.py": MAIN})
    expected = {
        number: found[1].replace("{{", "{").replace("}}", "}")
        for number, line in enumerate(MAIN.splitlines(), 1)
        if (found := re.search(r"  (?:<!-- )?# (.*?)(?: -->)?$", line))
    }
    with serving("serve", app, "--port", 0) as (_, url), Tab(browser, url) as tab:
        for field in ("#typed", "#bound"):
            tab.page.fill(field, "x")
        for button in ("#right", "#wrong"):
            tab.page.dispatch_event(button, "click")
            tab.page.wait_for_timeout(50)
        for _ in range(3):
            tab.page.click("#go")
            tab.page.wait_for_timeout(200)
        given = [re.match(r"/app/main.py:(\d+): Warning: (.*)", w).groups() for w in tab.warnings]
        assert sorted(int(line) for line, _ in given) == list(expected), tab.warnings
        for line, message in given:
            assert expected[int(line)] in message
        assert "main.py:" in tab.page.inner_text("#microtick-warning")
        assert (tab.page.inner_text("#again"), tab.take_errors()) == ("3", [])


@pytest.mark.parametrize("warnings", [True, False])
def test_only_a_site_that_warns_holds_the_code_for_it(app, warnings):
    library = unpack(apps.build(app, warnings=warnings).files["microtick-runtime/microtick.zip"])
    assert any("devtools" in name for name in library) == warnings
