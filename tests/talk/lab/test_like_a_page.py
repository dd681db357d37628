"""The lab's order is a page's, and what it lacks of a page is named."""

import pytest

FRAMES = {
    "code": """
import js
for n in (1, 2):
    loop.request_frame(lambda _, n=n: (print(f"f{n}"), loop.queue_microtask(lambda: print(f"m{n}"))))
loop.request_frame(lambda: print("cancelled")).cancel()
js.window.performance.now()""",
    "javascript": """
for (const n of [1, 2]) {
  window.requestAnimationFrame(() => {
    console.log(`f${n}`);
    window.queueMicrotask(() => console.log(`m${n}`));
    if (n === 1) cancelAnimationFrame(third), setTimeout(() => console.log("timer"));
  });
}
const third = requestAnimationFrame(() => console.log("cancelled"));""",
}


def test_microtasks_run_between_the_callbacks_of_a_frame_and_no_task_does(experiments):
    result = experiments.run("lab", **FRAMES)
    assert (result["error"], result["output"]) == (None, ["f1", "m1", "f2", "m2"])
    assert result["javascript"]["output"] == ["f1", "m1", "f2", "m2", "timer"]


@pytest.mark.parametrize(
    ("source", "name", "puzzle"),
    [
        ("new MutationObserver(() => {})", "MutationObserver", "Now, soon, later"),
        (
            "window.requestIdleCallback(() => {})",
            "requestIdleCallback",
            "A timer, a message and a frame",
        ),
        ("try { new XMLHttpRequest() } catch {}", "XMLHttpRequest", "Microtasks jump the queue"),
        ("button.addEventListener('click', () => {})", "button", "A real click"),
        ("btn.onclick = () => {}", "btn", "A real click"),
        ("$.on('button', 'click', () => {})", "$", "A real click"),
        ("window.document.querySelector('button')", "window.document", "A real click"),
    ],
)
def test_what_needs_a_page_is_named_with_a_puzzle(experiments, source, name, puzzle):
    [notice] = experiments.run("lab", javascript=source)["javascript"]["notices"]
    assert name in notice and f"“{puzzle}”" in notice


@pytest.mark.parametrize("puzzle", ["return-await", "nested-promise"])
def test_both_languages_show_the_two_steps_of_an_adoption(experiments, puzzle):
    def kinds_that_ran(events):
        kinds = {event["job"]: event["kind"] for event in events if event["type"] == "schedule"}
        return [kinds[event["job"]] for event in events if event["type"] == "start"]

    result = experiments.run("lab", puzzle=puzzle)
    assert kinds_that_ran(result["javascript"]["events"]) == kinds_that_ran(result["events"])
    assert {"adopt", "follow"} <= set(kinds_that_ran(result["events"]))
