"""The figure of the loop, and what each small program really does."""

import pytest
from playwright.sync_api import expect

ANSWERS = {
    "blocking": "3",
    "batched": "1",
    "turns": "C, B, A",
    "threads": "No",
    "zero": "worked, ring",
    "timer-loop": "Yes",
    "promise-loop": "No",
    "listeners": "first, soon, second",
    "no-flag": "3, 3, 3",
    "stale": "0",
    "apart": "2",
    "executor": "A, C, B",
    "chain": "a1, b1, a2",
    "calling": "called, hello",
    "await-promise": "No",
    "await-timer": "Yes",
}


@pytest.mark.parametrize(
    ("language", "differs"), [("python", {}), ("javascript", {"calling": "hello, called"})]
)
def test_each_program_gives_its_answer_and_every_step_has_a_sentence(
    experiments, language, differs
):
    seen = experiments.python(f"""
        from microtick_talk.deck.place import pictures
        from microtick_talk.figure import ALL_PARTS, language
        from microtick_talk.figure.wording import narrate
        language.value = {language!r}
        seen = []
        for picture in pictures():
            await picture.recorded()
            replay = picture.playback.replay.peek()
            moments = [replay.at(step) for step in range(len(replay))]
            assert all(narrate(moment, ALL_PARTS) for moment in moments), picture._id
            places = {{job.place for moment in moments[1:] for job in moment.waiting.values()}}
            assert places <= set(picture._parts), picture._id
            answer = picture._guess.happened(moments[-1])
            assert answer in picture._guess.choices, picture._id
            seen.append([picture._id.removeprefix("picture-"), answer])
        seen""")
    assert dict(seen) == ANSWERS | differs


def test_a_visitor_guesses_steps_plays_and_switches_language(talk):
    page = talk.page
    picture = page.locator("#step-headline-batched")
    story, queue = (
        page.locator("#picture-batched-story"),
        page.locator("#picture-batched-microtask li"),
    )
    picture.scroll_into_view_if_needed()
    expect(story).to_contain_text("Nothing has run yet")
    expect(page.locator("#picture-batched-task, #picture-blocking-microtask")).to_have_count(0)
    picture.get_by_role("button", name="3", exact=True).click()
    page.click("#picture-batched-forward")
    page.keyboard.press("ArrowRight")
    expect(queue).to_have_text(["write_dom"])
    expect(picture.locator(".line.current")).to_have_text("queue_microtask(write_dom)")
    page.click("#picture-batched-back")
    expect(queue).to_have_count(0)
    page.select_option("#picture-batched-speed", "16")
    page.click("#picture-batched-play")
    expect(story).to_contain_text("Not as you guessed: 1.")
    expect(picture.locator(".screen span")).to_have_text(["3", "3"])
    picture.get_by_label("JavaScript").check()
    page.wait_for_function("document.querySelector('#picture-batched-scrubber').max > 2")
    page.fill("#picture-batched-scrubber", "2")
    expect(picture.locator(".line.current")).to_have_text("queueMicrotask(writeDom);")
