"""The figure of the loop, and what each small program really does."""

import pytest
from playwright.sync_api import expect
from stage import visit

ANSWERS = {
    "blocking": "3",
    "batched": "1",
    "tasks": "C, A, B",
    "by-frame": "1",
    "turns": "C, B, A",
    "threads": "No",
    "zero": "worked, alarm",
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
def test_each_recording_is_of_its_program_and_a_live_run_gives_the_same_answer(
    experiments, language, differs
):
    seen = experiments.python(f"""
        from microtick_talk import contents, recorded
        from microtick_talk.figure import PICTURES, language
        from microtick_talk.figure.wording import narrate
        for chapter in contents.CHAPTERS:
            contents.load(chapter)
        language.value = {language!r}
        seen = []
        for name, picture in PICTURES.items():
            made_from = recorded.result(f"pictures/{{name}}")[language.value]["source"]
            assert made_from == picture.program.source(language.value), f"record {{name}} again"
            assert len(set(picture.stops.value)) == len(picture._named_moments) + 1, name
            answers = [picture.answer]
            await picture.run_here()
            picture.playback.seek(0)
            assert language.value in picture._live.value, picture._problem.value
            replay = picture.playback.replay.peek()
            moments = [replay.at(step) for step in range(len(replay))]
            assert all(narrate(moment, picture.parts) for moment in moments), name
            places = {{job.place for moment in moments[1:] for job in moment.waiting.values()}}
            assert places <= set(picture.parts), name
            assert picture.answer in picture.guess.choices, name
            seen.append([name, answers[0], picture.answer])
        seen""")
    assert {name: answer for name, answer, _ in seen} == ANSWERS | differs
    # On a busy machine, a frame can come between the two tasks of "by-frame".
    assert {name for name, answer, live in seen if live != answer} <= {"by-frame"}


def test_at_rest_a_picture_shows_its_whole_run(talk):
    lanes = visit(talk.page, "signal/batched").locator(".lane")
    assert {
        lane.locator("b").inner_text(): lane.locator("i").all_text_contents()
        for lane in lanes.all()
    } == {
        "Tasks": ["program", ""],
        "Microtasks": ["write_dom"],
        "Calls": ["set_value"] * 3,
        "Frames": ["paint"],
        "DOM": ["0", "3"],
        "Screen": ["0", "3"],
    }
    expect(talk.page.locator("#picture-batched-microtask li")).to_have_text(["write_dom"])
    expect(talk.page.locator("#picture-blocking-task, #picture-zero-microtask")).to_have_count(0)


def test_a_reader_guesses_drags_steps_plays_and_switches_language(talk):
    page = talk.page
    picture = visit(page, "signal/batched")
    story, queue = (page.locator(f"#picture-batched-{part}") for part in ("story", "microtask li"))
    picture.get_by_role("button", name="3", exact=True).click()
    expect(picture.locator(".guessed")).to_have_text("Not quite. The answer is “1”.")

    lanes = picture.locator(".drag")
    lanes.scroll_into_view_if_needed()
    box = lanes.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] - 30, box["y"] + 20, steps=4)
    page.mouse.up()
    expect(story).to_contain_text("Nothing has run yet")
    page.click("#picture-batched-forward")
    page.keyboard.press("ArrowRight")
    expect(queue).to_have_text(["write_dom"])
    expect(picture.locator(".line.current")).to_have_text("queue_microtask(write_dom)")
    page.click("#picture-batched-back")
    expect(queue).to_have_count(0)

    page.fill("#picture-batched-scrubber", "7")
    page.click("#picture-batched-play")
    expect(story).to_contain_text("The answer is 1: that", timeout=15_000)
    expect(picture.locator(".display span")).to_have_text(["3", "3"])
    picture.get_by_label("JavaScript").check()
    page.fill("#picture-batched-scrubber", "2")
    expect(picture.locator(".line.current")).to_have_text("queueMicrotask(writeDom);")
    page.click("#picture-batched-run")
    expect(picture.locator(".provenance")).to_have_text("Recorded just now, in your browser.")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_callback_travels_round_the_ring_unless_motion_is_reduced(talk, motion):
    page = talk.page
    page.emulate_media(reduced_motion=motion)
    visit(page, "runtime/tasks")
    page.fill("#picture-tasks-scrubber", "1")
    page.wait_for_function(
        "performance.getEntriesByType('resource').some((r) => r.name.includes('travel'))"
    )
    page.wait_for_timeout(300)
    lowest = page.evaluate("""async () => {
      document.getElementById("picture-tasks-forward").click();
      await new Promise((done) => setTimeout(done));
      await new Promise((done) => setTimeout(done));
      const [moving] = document.querySelector("#picture-tasks-task li").getAnimations();
      return moving ? Math.max(...moving.effect.getKeyframes().map((k) => parseFloat(k.translate.split(" ")[1] ?? 0))) : null;
    }""")
    # On its way from the stack to the task queue, it passes the bottom of the ring.
    assert lowest is None if motion == "reduce" else lowest > 50
    assert page.inner_text("#picture-tasks-story").startswith("a joins the task queue")
