"""The lab as a visitor uses it."""

import json

import pytest
from microtick_talk.lab import links
from playwright.sync_api import expect
from stage import accessibility_faults

SLOW = {"timeout": 60_000}
PYTHON = "#lab-python .cm-content"


@pytest.fixture
def talk(open_talk):
    with open_talk("#lab") as tab:
        yield tab
        assert (tab.take_errors(), tab.warnings) == ([], [])


@pytest.fixture
def page(talk):
    talk.page.wait_for_selector(PYTHON)
    return talk.page


def texts(page, selector):
    return page.locator(selector).all_inner_texts()


def choose(page, name, *guess):
    page.select_option("#lab-puzzle", name)
    for line in guess:
        page.locator("#lab-choices").get_by_role("button", name=line, exact=True).click()


def run(page):
    page.click("#lab-run")
    expect(page.locator("#lab-replay")).to_be_visible(**SLOW)


def write(page, code):
    page.click(PYTHON)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def step_to(page, story):
    for _ in range(60):
        if story in page.inner_text("#lab-story"):
            return
        page.keyboard.press("ArrowRight")
    raise AssertionError(f"no step says {story!r}")


def serious_violations(page):
    found = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        found += accessibility_faults(page, "#lab")
    return found


def test_guess_run_and_replay_by_keyboard(page):
    choose(page, "now-soon-later", "first line", "last line", "timer", "microtask")
    assert serious_violations(page) == []
    run(page)
    order = ["first line", "last line", "microtask", "timer"]
    assert texts(page, "#lab-output li") == texts(page, "#lab-javascript-output li") == order
    assert "printed line 3 differs" in page.inner_text("#lab-why")

    page.keyboard.press("Home")
    step_to(page, "prints “last line”")
    assert texts(page, "#lab-output li") == order[:2]
    assert texts(page, "#lab-stack li span") == ["the program"]
    assert texts(page, "#lab-microtask li span") == ["soon"]
    assert texts(page, "#lab-task li.inferred span") == ["later"]
    assert page.inner_text(".lab-current") == 'print("last line")'
    step_to(page, "prints “microtask”")
    assert page.inner_text(".lab-origin") == "loop.queue_microtask(soon)"
    assert serious_violations(page) == []
    page.keyboard.press("ArrowLeft")
    assert texts(page, "#lab-output li") == order[:2]

    page.select_option("#lab-speed", "16")
    page.focus("#lab-scrubber")
    page.keyboard.press("k")
    expect(page.locator("#lab-story")).to_contain_text("Nothing is left to do", **SLOW)
    assert page.inner_text("#lab-play") == "Play from the start"
    page.fill("#lab-scrubber", "0")
    assert texts(page, "#lab-output li") == []


def test_the_replay_follows_the_language(page):
    choose(page, "now-soon-later")
    run(page)
    page.check("#lab input[value=javascript]")
    page.focus("#lab-scrubber")
    page.keyboard.press("Home")
    step_to(page, "prints “last line”")
    assert page.inner_text("#lab-javascript .lab-current") == 'console.log("last line");'
    assert texts(page, "#lab-microtask li span") == ["soon"]
    assert texts(page, "#lab-javascript-output li") == ["first line", "last line"]


def test_writes_pile_up_before_their_one_flush(page):
    choose(page, "batched-signal", "render 0", "value 3", "render 3", "microtask")
    run(page)
    assert page.get_attribute("#lab-why", "data-verdict") == "right"
    page.keyboard.press("Home")
    step_to(page, "count = 3")
    assert texts(page, "#lab-writes code") == ["count = 1", "count = 2", "count = 3"]
    assert texts(page, "#lab-microtask li span") == ["the flush", "lambda"]
    step_to(page, "one flush runs for 3 writes")


def test_a_real_click_lets_a_microtask_in_between_and_cannot_be_edited(page):
    choose(page, "real-click")
    for language in ("javascript", "python"):
        page.check(f"#lab input[value={language}]")
        page.click(f"#lab-{language} .cm-content")
        page.keyboard.type("zzz")
        assert "zzz" not in page.inner_text(f"#lab-{language}")
    page.click("#lab-run")
    page.click("#lab-target")
    order = ["first listener", "microtask", "second listener"]
    expect(page.locator("#lab-output li")).to_have_text(order, **SLOW)
    assert texts(page, "#lab-javascript-output li") == order
    expect(page.locator("#lab-run")).to_be_focused()


def test_an_open_order_shows_a_distribution_and_no_guess_is_wrong(page):
    choose(page, "open-race", "message", "frame", "timer")
    run(page)
    assert page.get_attribute("#lab-why", "data-verdict") == "open"
    counts = [int(text) for text in texts(page, "#lab-orders td:nth-child(2)")]
    assert sum(counts) > 1
    assert f"Python, {sum(counts)} runs" in page.inner_text("#lab-orders thead")


def test_output_is_text_and_an_error_marks_its_line(page):
    choose(page, "own")
    write(page, "print('<img src=x>')\nraise ValueError('<b>no</b>')")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(page.locator("#lab-error")).to_have_text("Line 2: ValueError: <b>no</b>", **SLOW)
    assert texts(page, "#lab-output li") == ["<img src=x>"]
    assert page.inner_text(".cm-line.lab-error") == "raise ValueError('<b>no</b>')"
    page.click(PYTHON)
    page.keyboard.press("Tab")
    assert not page.evaluate("document.activeElement.closest('.cm-editor') !== null")


def test_cancel_ends_an_endless_program_and_the_next_one_runs(page):
    choose(page, "own")
    write(page, "while True: pass")
    page.click("#lab-run")
    page.keyboard.press("Escape")
    expect(page.locator("#status-lab")).to_contain_text("Cancelled", **SLOW)
    write(page, "print('alive')")
    run(page)
    assert texts(page, "#lab-output li") == ["alive"]


def test_a_draft_survives_a_reload_and_a_link_and_a_link_runs_nothing(talk, page):
    choose(page, "own")
    write(page, "print('shared')")
    page.click("#lab-share")
    link = page.input_value("#lab-link")
    write(page, "print('mine')")
    workers = []
    page.goto("about:blank")
    page.on("worker", lambda worker: workers.append(worker))
    page.goto(link)
    talk.wait_until()
    expect(page.locator(PYTHON)).to_have_text("print('shared')", **SLOW)
    expect(page.locator("#lab-notice")).to_be_in_viewport()
    assert (workers, page.is_visible("#lab-replay"), page.url) == ([], False, link)
    choose(page, "own")
    expect(page.locator(PYTHON)).to_have_text("print('mine')")
    page.goto(link[:-4])
    expect(page.locator("#lab-problem")).to_contain_text("cut short")


def test_a_program_that_waits_shows_its_progress_and_stop_keeps_its_output(page):
    choose(page, "own")
    write(page, "print('began')\nloop.set_interval(lambda: None, 50)")
    page.click("#lab-run")
    expect(page.locator("#status-lab")).to_contain_text(
        "of at most 60. Last printed: began", **SLOW
    )
    page.click("#lab-stop")
    expect(page.locator("#lab-error")).to_have_text(
        "You stopped it. The interval of line 2 was still set."
    )
    assert texts(page, "#lab-output li") == ["began"]


def test_javascript_that_is_pasted_runs_and_is_replayed_alone(page):
    choose(page, "own")
    page.check("#lab input[value=javascript]")
    page.click("#lab-javascript .cm-content")
    page.keyboard.insert_text("queueMicrotask(function soon() {});\nconsole.log('mine');")
    run(page)
    assert texts(page, ".lab-outputs li") == ["mine"]
    page.keyboard.press("Home")
    step_to(page, "prints “mine”")
    assert texts(page, "#lab-microtask li span") == ["soon"]


def test_a_puzzle_is_guessed_again_and_stays_solved(talk, page):
    choose(page, "now-soon-later", "timer")
    run(page)
    page.click("#lab-again")
    for line in ("first line", "last line", "microtask", "timer"):
        page.locator("#lab-choices").get_by_role("button", name=line, exact=True).click()
    assert "solved" not in page.text_content("#lab-puzzle")
    run(page)
    page.reload()
    talk.wait_until()
    assert texts(page, "#lab-puzzle option:text('solved')") == ["1. Now, soon, later (solved)"]


def another_tab(talk, url):
    other = talk.context.new_page()
    other.goto(url)
    other.wait_for_selector(PYTHON, **SLOW)
    return other


def test_two_tabs_keep_their_own_drafts_and_a_third_finds_both(talk, page):
    choose(page, "own")
    other = another_tab(talk, page.url)
    write(page, "first = 1")
    write(other, "second = 2")
    other.goto(page.url.partition("#")[0] + links.encode("linked = 3", ""))
    expect(other.locator(PYTHON)).to_have_text("linked = 3")
    other.close()
    page.reload()
    expect(page.locator(PYTHON)).to_have_text("first = 1", **SLOW)
    third = another_tab(talk, page.url)
    for text in ("second = 2", "first = 1", "second = 2"):
        expect(third.locator(PYTHON)).to_have_text(text)
        third.click("#lab .other-draft")


def test_an_edit_of_a_link_is_kept_apart_from_the_link(talk, page):
    link = page.url.partition("#")[0] + links.encode("theirs = 1", "")
    page.goto(link)
    expect(page.locator(PYTHON)).to_have_text("theirs = 1")
    page.click("#lab-share")
    write(page, "mine = 2")
    assert page.locator("#lab-link").count() == 0
    choose(page, "own")
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator(PYTHON)).to_have_text("theirs = 1", **SLOW)
    page.select_option("#lab-puzzle", label="Your edit of a link: theirs = 1")
    expect(page.locator(PYTHON)).to_have_text("mine = 2")


def test_in_a_new_tab_typing_keeps_the_editor_and_undo_stops_at_the_program(page):
    before = page.inner_text(PYTHON)
    page.click(PYTHON)
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type(" # print", delay=30)
    expect(page.locator(PYTHON)).to_be_focused()
    assert page.inner_text(PYTHON) == f"{before} # print"
    for _ in range(10):
        page.keyboard.press("ControlOrMeta+z")
    assert page.inner_text(PYTHON) == before


def test_a_draft_outlives_its_tab_when_another_tab_edits_it(talk, page):
    def stored():
        return other.evaluate("localStorage['microtick.displaced.lab.own.python']")

    choose(page, "own")
    write(page, "first = 1")
    other = another_tab(talk, page.url)
    page.close()
    other.click(PYTHON)
    other.keyboard.type("23")
    other.reload()
    other.click(PYTHON, **SLOW)
    other.keyboard.type("4")
    assert json.loads(stored())["texts"] == ["first = 1"]
    other.click("#lab .other-draft")
    expect(other.locator(PYTHON)).to_have_text("first = 1")
    write(other, "third = 3")
    assert json.loads(stored())["texts"] == ["first = 1", "first = 1234"]
    talk.page = other


def test_an_edited_program_runs_alone_and_its_result_goes_with_its_code(page):
    titles = page.locator(".lab-output > b")
    write(page, "print('mine')")
    page.check("#lab input[value=javascript]")
    page.click("#lab-javascript .cm-content")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text("console.log('mine')")
    run(page)
    expect(titles).to_have_text(["JavaScript"])
    page.click("#lab-javascript .cm-content")
    page.keyboard.type(";")
    expect(titles).to_have_count(0)
    page.keyboard.press("Backspace")
    expect(titles).to_have_count(1)
    page.check("#lab input[value=python]")
    expect(titles).to_have_count(0)
    page.check("#lab-compare")
    run(page)
    expect(titles).to_have_text(["Python", "JavaScript: the same"])

    page.click("#lab-restore")
    expect(page.locator(PYTHON)).to_contain_text("first line")
    expect(page.locator("#lab-restore")).to_be_disabled()
    page.check("#lab input[value=javascript]")
    expect(page.locator("#lab-javascript .cm-content")).to_have_text("console.log('mine')")
