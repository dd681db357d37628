"""What only a real page shows: frames, real input, and the console."""

import re

import pytest
from support import ROOT


def test_many_random_programs_run_in_javascripts_order(tab):
    assert (
        tab.python("from browser_test_order import *; await random_programs(range(25, 225))") > 2000
    )


LISTENERS_JS = """() => {
    const listener = (name) => () => {
        seen.push(name);
        Promise.resolve().then(() => seen.push(`${name} promise`));
        queueMicrotask(() => seen.push(`${name} microtask`));
        setTimeout(() => seen.push(`${name} timer`));
    };
    app.innerHTML = "<p><button>Click</button></p>";
    app.querySelector("button").addEventListener("click", listener("inner"));
    app.querySelector("p").addEventListener("click", listener("outer"));
}"""
LISTENERS_PY = """
    from inside.harness import show

    def listener(name):
        def listen():
            js.seen.push(name)
            loop.Promise.resolve().then(lambda _: js.seen.push(f"{name} promise"))
            loop.queue_microtask(lambda: js.seen.push(f"{name} microtask"))
            loop.set_timeout(lambda: js.seen.push(f"{name} timer"))
        return listen

    inner, outer = listener("inner"), listener("outer")
    show(lambda: html(t"<p onclick={outer}><button onclick={inner}>Click</button></p>"))
    None
"""


@pytest.mark.parametrize(("real", "second"), [(True, "inner promise"), (False, "outer")])
def test_microtasks_run_between_listeners_only_under_a_real_click(tab, real, second):
    def click():
        tab.page.evaluate("globalThis.seen = []")
        if real:
            tab.page.click("#app button")
        else:
            tab.page.evaluate("app.querySelector('button').click()")
        tab.page.wait_for_function("seen.length === 8")
        return tab.page.evaluate("seen")

    tab.page.evaluate(LISTENERS_JS)
    expected = click()
    tab.page.evaluate("app.replaceChildren()")
    tab.python(LISTENERS_PY)
    assert click() == expected
    assert expected[1] == second


@pytest.mark.parametrize(
    "source",
    [
        "loop.Promise.resolve(0).then(divide)",
        "loop.spawn(divide_later(0))",
        "loop.set_timeout(lambda: divide(0))",
    ],
)
def test_an_error_that_nobody_handles_reaches_the_console_with_its_traceback(tab, source):
    with tab.page.expect_event("pageerror"):
        tab.python(f"""
            def divide(x): return 1 / x
            async def divide_later(x): return divide(await loop.Promise.resolve(x))
            {source}
            None
        """)
    [error] = tab.take_errors()
    assert "in divide" in error
    assert "ZeroDivisionError" in error


@pytest.mark.parametrize("hide_first", [True, False])
def test_painted_does_not_wait_in_a_hidden_tab(tab, hide_first):
    # Playwright keeps every tab visible. With the timers gone too, only hiding can end the wait.
    tab.page.evaluate("""() => {
        const { requestAnimationFrame, setTimeout } = globalThis;
        globalThis.stall = () => {
            globalThis.requestAnimationFrame = globalThis.setTimeout = () => 0;
        };
        globalThis.hide = () => {
            Object.defineProperty(document, "hidden", { value: true, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        };
        globalThis.restore = () => {
            Object.assign(globalThis, { requestAnimationFrame, setTimeout });
            delete document.hidden;
        };
    }""")
    steps = ["js.hide()", "painted = loop.painted()"][:: 1 if hide_first else -1]
    source = f"js.stall(); {'; '.join(steps)}; js.restore(); await painted; 'resumed'"
    assert tab.python(source) == "resumed"


def test_three_million_sliced_updates_let_frames_and_input_through(tab):
    tab.python("""
        from browser_test_page_order import updates
        js.eval("globalThis.clicked = false; other.onclick = () => { clicked = true; }")
        working = loop.spawn(updates(3_000_000, until=lambda: js.clicked))
    """)
    tab.page.click("#other")  # the work goes on until this is handled
    assert tab.python("await working") is True


def test_the_example_in_the_docs_counts_to_five(tab):
    page = (ROOT / "docs" / "event-loop.md").read_text("utf-8")
    example = re.search(r"```python\n(.*?)```", page, re.S)[1]
    tab.python(f"printed = []; exec({example!r}, {{'print': printed.append}})")
    assert tab.python("await loop.Promise(lambda ok, _: loop.set_timeout(ok)); printed") == [
        *range(1, 6)
    ]
