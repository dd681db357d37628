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
    "saving": "Saved",
    "deadline": "B, A",
    "between": "A, B, C",
    "loading": "Done",
    "pause": "A, C, B",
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
            assert language.value in picture.live.value, picture.problem.value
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


def lanes_of(picture):
    shown = picture.locator(".lane:visible").all()
    return {lane.locator("b").inner_text(): lane.locator("i").all_text_contents() for lane in shown}


def arrive_at(page, figure):
    """As a reader does, who has the picture's question in view and not yet the paragraph after it."""
    box = page.locator(f'[data-figure="{figure}"]')
    box.evaluate("(box) => box.scrollIntoView({ block: 'end' })")
    expect(box.locator(".picture[data-asking]")).to_be_visible()
    return box


def test_a_picture_asks_until_its_paragraph_comes_and_then_rests_at_its_end(talk):
    picture = arrive_at(talk.page, "signal/batched")
    expect(picture.locator(".story")).to_have_text("Make a guess, press Play, or just read on.")
    assert picture.locator("[data-right]").count() == 0
    assert (
        picture.locator(".lane > div").first.evaluate("(e) => getComputedStyle(e).clipPath")
        != "none"
    )
    picture.evaluate("(box) => box.scrollIntoView()")  # all of it, and the paragraph's first lines
    talk.page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go, 100)))")
    assert picture.locator("[data-right]").count() == 0
    talk.page.mouse.wheel(0, 200)
    expect(picture.locator("[data-right]")).to_have_text("1")
    expect(picture.locator(".display span")).to_have_text(["3", "3"])
    assert lanes_of(picture) == {
        "Tasks": ["program", ""],
        "Microtasks": ["write_dom"],
        "DOM": ["0", "3"],
        "Screen": ["0", "3"],
    }
    assert picture.locator(".panel:visible > b").all_inner_texts() == [
        "Stack",
        "Microtask queue",
        "Render step",
    ]
    picture.locator("[data-right]").click(force=True)  # too late for a guess
    assert picture.locator("[aria-pressed=true]").count() == 0


def test_long_work_looks_long_and_has_its_missed_frames(talk):
    picture = visit(talk.page, "timers/zero")
    assert lanes_of(picture)["Frames"] == ["×" * 6]
    for figure in ("timers/zero", "loops/promise-loop", "loops/timer-loop"):
        bars = visit(talk.page, figure).locator(".lane").first.locator("i")
        program, work = bars.first, bars.filter(has_text="work(").first
        assert work.bounding_box()["width"] > 0.6 * program.bounding_box()["width"], figure


def test_a_reader_guesses_drags_steps_plays_and_switches_language(talk):
    page = talk.page
    picture = arrive_at(page, "signal/batched")
    story, queue = (page.locator(f"#picture-batched-{part}") for part in ("story", "microtask li"))
    picture.get_by_role("button", name="3", exact=True).click()
    expect(picture.locator(".guessed")).to_have_text("Not quite. The answer is 1.")

    box = picture.locator(".drag").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] - 30, box["y"] + 20, steps=4)
    page.mouse.up()
    expect(story).to_contain_text("Nothing has run yet")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(queue).to_have_text(["write_dom"])
    expect(picture.locator(".line.current")).to_have_text("queue_microtask(write_dom)")
    page.keyboard.press("ArrowLeft")
    expect(queue).to_have_count(0)

    page.fill("#picture-batched-scrubber", "7")
    page.click("#picture-batched-play")
    expect(story).to_contain_text("Not quite. The number of DOM writes is 1.", timeout=15_000)
    assert "Each call of set_value stores" in page.inner_text("#signal")
    page.select_option("#language", "javascript")
    page.fill("#picture-batched-scrubber", "2")
    expect(picture.locator(".line.current")).to_have_text("queueMicrotask(writeDom);")
    assert "Each call of setValue stores" in page.inner_text("#signal")
    picture.locator("summary").click()
    page.click("#picture-batched-run")
    expect(picture.locator(".provenance")).to_have_text("Recorded just now, in your browser.")


def test_a_closing_question_gives_its_reason_and_its_section(talk):
    puzzle = visit(talk.page, "choosing/loading")
    assert "microtask" not in puzzle.inner_text()
    puzzle.get_by_role("button", name="Wait, Done").click()
    expect(puzzle.locator(".why")).to_contain_text(
        "Not quite. The screen shows Done. The promise queues"
    )
    puzzle.get_by_role("link", name="Keeping the page alive").click()
    expect(talk.page.locator("#loops h2")).to_be_in_viewport()
    for _ in range(2):
        talk.page.go_back()
        expect(puzzle.locator(".why")).to_be_in_viewport()
        talk.page.go_forward()
        expect(talk.page.locator("#loops h2")).to_be_in_viewport()


FAULTS_AT_ANY_STEP = """async (box) => {
  const faults = new Set();
  const scrubber = box.querySelector(".scrubber");
  const room = innerHeight - (innerHeight > 500 ? document.querySelector("header").offsetHeight : 0);
  const controls = [...box.querySelectorAll("button, input, select, summary")].filter((e) => e.checkVisibility());
  if (controls.length > 6) faults.add(`${controls.length} controls`);
  for (let step = 0; step <= (scrubber?.max ?? 0); step++) {
    if (scrubber) {
      scrubber.value = step;
      scrubber.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((done) => setTimeout(done));
    }
    if (box.offsetHeight > room) faults.add(`${box.offsetHeight} px high`);
    for (const e of box.querySelectorAll(".chip span, .lane i:not(.work, .frame, .missed), .picture .code, .puzzle .code")) {
      const isCut = e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 5;
      if (e.checkVisibility() && isCut) faults.add(`cut: ${e.textContent.slice(0, 20)}`);
    }
  }
  return [...faults];
}"""


def test_every_figure_of_the_main_path_fits_a_phone_and_a_zoomed_laptop(talk):
    page, faults = talk.page, {}
    figures = page.locator("section:not(#lab, #claims, #start) > .figure > [data-figure]")
    boxes = {
        path: visit(page, path)
        for path in [box.get_attribute("data-figure") for box in figures.all()]
    }
    for language in ("python", "javascript"):
        page.select_option("#language", language)
        for width, height in ((390, 844), (640, 360)):
            page.set_viewport_size({"width": width, "height": height})
            for path, box in boxes.items():
                if found := box.evaluate(FAULTS_AT_ANY_STEP):
                    faults[path, language, width] = found
    assert faults == {}, faults.items()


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
      const scrubber = document.getElementById("picture-tasks-scrubber");
      scrubber.value = 2;
      scrubber.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((done) => setTimeout(done));
      await new Promise((done) => setTimeout(done));
      const [moving] = document.querySelector("#picture-tasks-task li").getAnimations();
      return moving ? Math.max(...moving.effect.getKeyframes().map((k) => parseFloat(k.translate.split(" ")[1] ?? 0))) : null;
    }""")
    # On its way from the stack to the task queue, it passes the bottom of the ring.
    assert lowest is None if motion == "reduce" else lowest > 50
    assert page.inner_text("#picture-tasks-story").startswith("a joins the task queue")
