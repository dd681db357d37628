from support import show


def test_another_tab_is_followed_and_a_blocked_store_is_reported(tab):
    show(tab, "size = stored('size', 12)", "{size}")
    with tab.context.new_page() as other:
        other.route("**/other", lambda route: route.fulfill(body="", content_type="text/html"))
        other.goto(f"{tab.page.url}other")
        other.evaluate("""localStorage.size = '{"format": 1, "version": 1, "value": 14}'""")
        tab.page.wait_for_selector("#app:text-is('14')")
        other.evaluate("localStorage.clear()")
        tab.page.wait_for_selector("#app:text-is('12')")
    tab.page.evaluate(
        "void Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })"
    )
    assert tab.python("other = stored('other', 1); other.value += 1; flush(); other.value") == 2
    [error] = tab.take_errors()
    assert "localStorage is blocked" in error


def test_a_newer_app_in_another_tab_does_not_fill_the_store(tab):
    show(tab, "draft = stored('draft', '')", "{draft}")
    tab.page.evaluate("""() => {
        for (let n = 0; n < 20; n++) {
            localStorage.draft = JSON.stringify({ format: 1, version: 2, value: n });
            dispatchEvent(new StorageEvent("storage", { key: "draft" }));
        }
    }""")
    tab.python("draft.value = 'old'; flush()")
    assert tab.page.evaluate("""Object.keys(localStorage)
        .filter((key) => key.startsWith("draft")).sort()
        .map((key) => JSON.parse(localStorage[key]).value)""") == ["old", 0, 19]
    assert len(tab.take_errors()) == 2
