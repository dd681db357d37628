import re
import subprocess
import sys
import textwrap

import pytest
from microtick.testing import measure
from support import show


def clicked(page, handler, **options):
    page.evaluate(f"() => {{ go.onclick = async () => {{ {handler} }} }}")
    with measure(page, **options) as m:
        page.click("#go")
    return m


def test_measuring_alone_counts_nothing(page):
    with measure(page) as m:
        page.hover("#go")
    assert (m.dom_writes, m.renders, m.frames) == (0, 0, 0)
    assert (
        page.evaluate(
            "Object.getOwnPropertySymbols(globalThis).filter((s) => /microtick/.test(s.description))"
        )
        == []
    )


def test_counts_are_exact(page):
    m = clicked(
        page,
        """out.textContent = "a"; out.title = "b"; out.firstChild.data = "c";
        await null; out.append("d");
        setTimeout(() => requestAnimationFrame(() => out.remove()), 100)""",
    )
    assert (m.dom_writes, m.renders, m.frames) == (5, 3, 2)
    assert m.ms >= 70


def test_layouts_and_styled_elements_are_counted(page):
    page.evaluate("host.innerHTML = '<p>a</p>'.repeat(50)")
    clicked(page, "")
    m = clicked(page, "for (const p of host.children) { p.style.width = '9px'; p.offsetTop }")
    assert (m.layouts, 50 <= m.styled_elements <= 55) == (50, True)


@pytest.mark.parametrize("handler", ["null.sort()", "setTimeout(() => null.sort(), 100)"])
def test_an_uncaught_error_fails_the_measurement(page, handler):
    with pytest.raises(AssertionError, match=r"uncaught error .*\n\nTypeError: .*reading 'sort'"):
        clicked(page, handler)


@pytest.mark.parametrize("mode", ["open", "closed"])
def test_shadow_roots_count_whether_old_or_new_at_any_depth(page, mode):
    page.evaluate("host.innerHTML = '<div>'.repeat(300) + '<div id=deep>'")
    page.evaluate(f"() => {{ globalThis.old = deep.attachShadow({{ mode: '{mode}' }}) }}")
    m = clicked(page, f"old.append('a'); out.attachShadow({{ mode: '{mode}' }}).append('b')")
    assert (m.dom_writes, m.renders) == (2, 1)


@pytest.mark.parametrize(
    "handler",
    [
        "spin(120)",
        "for (let i = 0; i < 120; i++) { spin(1); await null }",
        "setTimeout(spin, 300, 120)",
        "setTimeout(() => setTimeout(spin, 200, 120), 200)",
        "requestAnimationFrame(() => spin(120))",
        "await fetch('other.html'); spin(120)",
        """out.style.transition = 'opacity .3s'; out.ontransitionend = () => spin(120);
        out.offsetTop; out.style.opacity = 0""",
        "await out.animate({ opacity: 0 }, 300).finished; spin(120)",
        """const inner = host.attachShadow({ mode: 'open' }).appendChild(document.createElement('p'));
        inner.animate({ opacity: 0 }, { delay: 200, duration: 100 }).onfinish = () => spin(120)""",
        "await document.startViewTransition(() => out.append('a')).finished; spin(120)",
        "scheduler.postTask(() => spin(120), { delay: 300 })",
        "requestIdleCallback(() => setTimeout('spin(120)', 200))",
        "AbortSignal.timeout(300).onabort = () => spin(120)",
        """const key = await crypto.subtle.importKey('raw', new Uint8Array(8), 'PBKDF2', false, ['deriveBits']);
        const how = { name: 'PBKDF2', hash: 'SHA-256', salt: new Uint8Array(8), iterations: 1.5e6 };
        await crypto.subtle.deriveBits(how, key, 256); spin(120)""",
        """const opening = indexedDB.open('a'); opening.onupgradeneeded = () => opening.result.createObjectStore('s');
        opening.onsuccess = () => { const all = opening.result.transaction('s', 'readwrite');
          all.objectStore('s').put(new Uint8Array(1e7), 1); all.oncomplete = () => spin(120) }""",
    ],
)
def test_a_block_is_found_wherever_it_hides(page, handler):
    # Spinning goes by the wall clock, and may get little of a core. So it also does fixed work.
    page.evaluate("() => { const wait = spin; spin = (ms) => { work(ms * 1e5); wait(ms) } }")
    m = clicked(page, handler)
    assert m.longest_block_ms >= 80
    assert m.longest_block_cpu_ms > 15


def test_sliced_work_is_no_block_and_is_waited_for(page):
    m = clicked(
        page,
        """const { port1, port2 } = new MessageChannel();
        for (let i = 0; i < 1500; i++) { spin(1); await new Promise((go) => { port1.onmessage = go; port2.postMessage(0) }) }
        out.append("done")""",
    )
    assert m.dom_writes == 1
    assert m.longest_block_ms < m.ms / 5


def test_a_screenshot_is_no_write(page):
    page.evaluate("host.attachShadow({ mode: 'open' }); go.onclick = () => out.append('a'); 0")
    with measure(page) as m:
        page.screenshot(mask=[page.locator("#go")], style="p { color: red }")
        page.dispatch_event("#go", "click")
    assert (m.dom_writes, m.renders) == (1, 1)


@pytest.mark.parametrize(
    "search",
    [
        lambda page: page.get_by_role("button", name="go").is_visible(),
        lambda page: page.locator("body").aria_snapshot(),
    ],
    ids=["role", "snapshot"],
)
def test_playwrights_search_is_not_the_pages_block(page, search):
    page.evaluate("host.innerHTML = '<p><button>x</button></p>'.repeat(2000)")
    page.wait_for_function("new Promise((go) => requestAnimationFrame(() => setTimeout(go, 0, 1)))")
    with measure(page) as m:
        assert search(page)
    assert m.longest_block_ms < max(block.end - block.start for block in m._record.blocks) / 2


def test_a_handler_that_runs_ahead_of_the_input_is_timed(page):
    page.evaluate("void (field.onfocus = () => { spin(100); out.append('a') })")
    with measure(page) as m:
        page.focus("#field")
    assert m.ms >= 70


def test_input_waits_behind_a_block(page):
    with measure(page) as m:
        page.evaluate("void setTimeout(spin, 20, 600)")
        page.wait_for_timeout(100)
        page.keyboard.press("a")
    assert m.input_delay_ms > 100


def test_what_was_not_observed_never_passes(page):
    with measure(page) as m:
        page.fill("#field", "a")
    with pytest.raises(AssertionError, match="input_delay_ms could not be observed: no key"):
        m.expect(input_delay_ms=1000)
    page.evaluate("void Object.defineProperty(document, 'hidden', { value: true })")
    with pytest.raises(AssertionError, match="frames could not be observed: the page was hidden"):
        clicked(page, "").expect(frames=1000)


def test_a_navigation_is_named(page):
    assert clicked(page, "location.hash = 'a'; history.pushState(0, '', '?b')").renders == 0
    with pytest.raises(RuntimeError, match="The page navigated"):
        clicked(page, "setTimeout(() => { location = 'other.html' }, 100)")
    with pytest.raises(RuntimeError, match="The page navigated"), measure(page):
        page.reload()
        page.reload()


def test_a_page_that_never_settles_says_why(page):
    assert clicked(page, "setInterval(() => {}, 100)").renders == 0
    with pytest.raises(
        AssertionError, match=r"did not settle in 500 ms: it keeps writing to p#out"
    ):
        clicked(page, "setInterval(() => out.append('.'), 100)", timeout_ms=500)


def test_a_frozen_page_and_a_faked_clock_are_refused(browser, plain_url):
    with browser.new_page() as page:
        page.goto(plain_url)
        with pytest.raises(AssertionError, match="still blocked after 300 ms"):
            clicked(page, "setTimeout(spin, 100, 1e9)", timeout_ms=300)
    with browser.new_page() as page:
        page.clock.install()
        page.goto(plain_url)
        with pytest.raises(RuntimeError, match="clock is not the browser's"):
            clicked(page, "")


def test_an_idle_callback_that_the_browser_would_starve_is_measured(page):
    page.evaluate("""() => {
      window.requestIdleCallback = (fn, { timeout } = {}) => timeout && setTimeout(fn, timeout);
    }""")
    assert clicked(page, "requestIdleCallback(() => spin(120))").longest_block_ms >= 80


def test_misuse_is_named(page):
    with measure(page) as m, pytest.raises(RuntimeError, match="only after its `with` block"):
        m.renders
    with pytest.raises(TypeError, match=r"upper bounds for dom_writes, .* and got render\."):
        m.expect(render=1)
    with pytest.raises(ValueError, match="number from 0 up, not nan"):
        m.expect(renders=float("nan"))
    with pytest.raises(TypeError, match="Expected a Playwright page"):
        measure(page.locator("p"))
    with pytest.raises(KeyError), measure(page):
        raise KeyError


def test_a_failure_names_the_write_and_its_hole(tab):
    source = "def go():\n    for n in range(3):\n        count.value += 1\n        flush()\n"
    tab.python(f"open('/app/clicks.py', 'w').write({source!r})")
    setup = """
        count = Signal(0)
        double = Computed(lambda: count.value * 2)
        exec(compile(open('/app/clicks.py').read(), '/app/clicks.py', 'exec'))"""
    show(tab, setup, "<button id=go onclick={go}>go</button><b class=twice>{double}</b>")
    with measure(tab.page) as m:
        tab.page.click("#go")
    with pytest.raises(AssertionError) as failure:
        m.expect(dom_writes=1, renders=1)
    text = str(failure.value)
    assert text.startswith(
        "dom_writes was 3, and at most 1 was expected.\n\nMeasured: dom_writes 3"
    )
    assert re.search(r"\n  input   \.*\^", text)
    assert "3  #app b.twice" in text
    assert "clicks.py:3  count.value += 1  (3 times)\n      woke the hole {double} in the" in text


def test_the_async_api(plain_url):
    script = f"""
        import asyncio
        from microtick.testing import compare, compare_pages, count_work, measure, repeat
        from microtick.testing.browser.chromium import launch_options
        from playwright.async_api import async_playwright

        async def main():
            async with async_playwright() as playwright:
                browser = await playwright.chromium.launch(**launch_options(playwright.chromium))
                page = await browser.new_page()
                await page.goto({plain_url!r})
                async with measure(page) as m:
                    await page.evaluate("out.append('a'); spin(100)")
                print(m.renders, m.longest_block_ms >= 70)
                spin = lambda ms: lambda: page.evaluate(f"spin({{ms}})")
                result = await compare(page, samples=5, slow=spin(100), quick=spin(1))
                print(result.verdict("quick", than="slow"))
                print((await repeat(page, lambda page: page.evaluate("out.append('a')"), samples=1)).renders)
                twin = await browser.new_page()
                await twin.goto(page.url)
                act = lambda each: each.evaluate(f"work({{4e6 if each is page else 4e5}})")
                print((await compare_pages(act, slow=page, quick=twin)).verdict("quick", than="slow"))
                print((await count_work(twin, page.url, lambda each: each.evaluate("work(100)"))).js_steps)
                try:
                    with measure(page): ...
                except TypeError as error:
                    print(error)
        asyncio.run(main())"""
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(script)], capture_output=True, text=True
    )
    assert done.stdout.splitlines() == [
        "1 True",
        "faster",
        "1",
        "faster",
        "101",
        "This page is of Playwright's async API. Write `async with measure(page)`.",
    ], done.stderr
