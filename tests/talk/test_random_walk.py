"""A seeded walk over the essay and the deck. After each action nothing may be lost or have erred.

For a longer one, or another: WALK_SEED=7 WALK_STEPS=400 npm test -- tests/talk/test_random_walk.py
"""

import os
import random
import re

from playwright.sync_api import expect
from stage import go, settle, visit

SEED, STEPS = int(os.environ.get("WALK_SEED", 1)), int(os.environ.get("WALK_STEPS", 17))
EDITORS = {"lab/lab": "#lab-python .cm-content", "signal/build": "#signal .cm-content"}
SLIDES = ["headline/race", "headline/blocking", "timers/lateness", "signal/batched", "loops/keep"]
SLIDES += ["headline/title", "signal/build", "start/app"]
# Each result that is kept, and each row of the figures that collect several.
RESULTS = """() => Object.entries(sessionStorage).flatMap(([key, text]) => {
  const name = key.replace("microtick.talk.", "");
  const { value } = JSON.parse(text);
  const rows = { "headline.runs": value, "loops.runs": value?.loops, evidence: value }[name];
  if (rows) return Object.keys(rows).map((row) => `${name} ${row}`);
  return /^(result|guess)\\./.test(name) ? [name] : [];
})"""


class Walk:
    def __init__(self, tab):
        self.tab, self.page, self.random = tab, tab.page, random.Random(SEED)
        self.results, self.words = set(), []  # all that must still be there
        self.focused = None  # the selector of where the last action has put the focus

    @property
    def is_presenting(self):
        return self.page.locator(".step.current").count() == 1

    def word(self):
        return "".join(self.random.choices("pprrubosnf.qwe", k=self.random.randint(3, 7)))

    def essay(self, figure):
        if self.is_presenting:
            while self.page.locator("dialog, #black").count():
                self.page.keyboard.press("Escape")
            self.page.click("#leave-deck")
        return visit(self.page, figure)

    def type_in(self, page, editor):
        word = f"{self.word()}{len(self.words)}"
        page.click(editor)
        page.keyboard.press("ControlOrMeta+End")
        page.keyboard.type(f" #{word}")
        self.words.append(word)

    # The actions.

    def edit(self):
        figure, editor = self.random.choice(list(EDITORS.items()))
        self.essay(figure)
        self.type_in(self.page, editor)
        self.focused = editor

    def edit_in_a_second_tab(self):
        with self.tab.context.new_page() as other:
            other.on("pageerror", lambda error: self.tab.errors.append(error.message))
            other.goto(self.page.url.partition("#")[0] + "#lab")
            self.type_in(other, EDITORS["lab/lab"])

    def race_and_type(self):
        self.essay("headline/race")
        self.page.fill("#updates", size := self.random.choice(["500", "2000"]))
        self.page.click(self.random.choice(["#run-blocking", "#run-batched"]))
        self.page.keyboard.type(word := self.word())
        expect(self.page.locator("#run-batched")).to_have_attribute("aria-disabled", "false")
        assert [self.page.input_value(box) for box in ("#updates", "#typing")] == [size, word]
        self.focused = "#typing"

    def type_on_the_essay(self):
        self.essay("timers/zero")
        self.page.evaluate("document.activeElement.blur()")
        scrolled = self.page.evaluate("scrollY")
        self.page.keyboard.type(self.word())
        assert (self.is_presenting, self.page.evaluate("scrollY")) == (False, scrolled)

    def guess(self):
        figure = self.essay(self.random.choice(["timers/zero", "loops/promise-loop"]))
        figure.locator(".guess button:visible").first.click(
            force=True
        )  # it may be too late for a guess
        self.focused = ".guess button"

    def cancel(self):
        figure = self.essay(self.random.choice(["claims/table", "loops/three", "timers/lateness"]))
        figure.locator(".run-row > button").click()
        self.page.keyboard.press("Escape")
        expect(figure.locator(".run-row > button")).to_have_attribute(
            "aria-disabled", "false", timeout=20_000
        )

    def slide(self):
        """Where the deck is, and what the room sees there."""
        page = self.page
        page.wait_for_function(
            "!document.querySelector('.picture[data-moving], .step .editor > .code')"
        )
        return page.url, page.inner_text(".step.current")

    def press(self, key, window=None):
        (window or self.page).keyboard.press(key)
        self.page.wait_for_timeout(50)  # for the other window's message
        if self.page.get_attribute("html", "data-busy") and self.random.random() < 0.5:
            self.page.keyboard.press("Escape")
        settle(self.page)

    def on_stage(self):
        while self.page.locator("dialog, #black").count():
            self.page.keyboard.press("Escape")
        go(self.page, self.random.choice(SLIDES))
        self.page.evaluate("document.activeElement.blur()")

    def click_through_slides(self):
        self.on_stage()
        keys = ["PageDown", "PageDown", "PageUp", "ArrowLeft", "Home", "o", "n", "F5", "?", "Space"]
        deck = self.page.get_attribute("html", "data-steps")
        for key in self.random.choices(keys, k=4):
            if not (key == "Space" and self.page.locator("#setup-dialog").count()):
                self.press(key)
            assert self.page.get_attribute("html", "data-steps") == deck
            self.check()

    def blank_leave_and_return(self):
        self.on_stage()
        self.press("PageDown")
        if self.page.locator(".step.current .cm-content").count():
            self.page.click(".step.current .cm-content")
        before = self.slide()
        self.press(self.random.choice("b."))
        expect(self.page.locator("#black")).to_be_visible()
        self.page.emulate_media(media="print")
        expect(self.page.locator("#black")).to_be_hidden()
        self.page.emulate_media(media="screen")
        while self.is_presenting:
            self.press("Escape")
        self.page.mouse.wheel(0, 2000)
        self.press(self.random.choice(["F5", "Shift+F5"]))
        assert self.slide() == before

    def use_the_speakers_window(self):
        self.on_stage()
        self.page.click("#bar >> text=Keys")
        with self.page.expect_popup() as opened:
            self.page.click("dialog button >> text=Speaker’s window")
        self.press("Escape")
        with opened.value as window:
            expect(window.locator("#title")).not_to_be_empty()
            with window.expect_navigation():
                self.reload()
            window.reload()
            self.press(self.random.choice(["PageDown", "F5"]), window)
            expect(window.locator("#title")).to_have_text(
                self.page.inner_text(".step.current > h2")
            )

    def reload(self):
        slide = self.is_presenting and self.slide()
        self.page.reload()
        self.tab.wait_until()
        after = self.is_presenting and self.slide()
        assert (after and after[0]) == (slide and slide[0])
        if slide:  # a message, such as "Cancelled.", is not kept
            assert re.findall(r"\d+", after[1]) == re.findall(r"\d+", slide[1])

    def run_a_slide_and_reload(self):
        self.on_stage()
        self.press("PageDown")
        self.reload()

    def check(self):
        page = self.page
        results = set(page.evaluate(RESULTS))
        assert self.results - results == set()
        self.results = results
        for row in ("blocking", "batched"):
            is_shown = page.get_attribute(f"#result-{row}", "data-ms") is not None
            assert is_shown == (f"headline.runs {row}" in results)
        stored = page.evaluate("Object.values(localStorage).join()")
        assert [word for word in self.words if word not in stored] == []
        if self.focused:
            assert page.evaluate("(where) => document.activeElement.matches(where)", self.focused)
        assert page.locator(".error:not(:empty)").all_inner_texts() == []
        assert (self.tab.take_errors(), self.tab.warnings) == ([], [])


def test_no_result_draft_or_focus_is_lost(talk):
    walk = Walk(talk)
    often = [walk.edit, walk.race_and_type, walk.click_through_slides, walk.type_on_the_essay]
    on_stage = [walk.blank_leave_and_return, walk.run_a_slide_and_reload]
    hand = [*often * 2, *on_stage * 2, walk.guess, walk.cancel, walk.reload]
    hand += [walk.edit_in_a_second_tab, walk.use_the_speakers_window]
    for step in range(STEPS):
        if step % len(hand) == 0:  # so that even a short walk has every action
            walk.random.shuffle(hand)
        action = hand[step % len(hand)]
        print(step, action.__name__, talk.page.url)
        walk.focused = None
        action()
        walk.check()
    assert {"headline.runs blocking", "headline.runs batched"} & walk.results
