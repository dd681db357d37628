from microtick_talk.lab.recorder import Replay


def event(t, type, **fields):
    return {"t": t, "type": type, **fields}


def schedule(t, job, kind="timeout", place="timer", delay=None):
    return event(t, "schedule", job=job, kind=kind, place=place, name="f", line=1, delay=delay)


def places(events):
    """For each step: its type, and the callbacks that wait as timers and as tasks."""
    replay = Replay(events)
    return [
        (now.event["type"], *([job.number for job in now.queue(p)] for p in ("timer", "task")))
        for now in map(replay.at, range(len(replay)))
    ]


def test_a_timer_is_queued_only_once_it_is_due_and_that_is_marked_as_inferred():
    events = [
        schedule(0, 1, delay=50),
        event(49, "print", text="early"),
        event(60, "print", text="late"),
        event(61, "start", job=1),
    ]
    assert places(events) == [
        ("schedule", [1], []),
        ("print", [1], []),
        ("due", [], [1]),
        ("print", [], [1]),
        ("start", [], []),
    ]
    assert [Replay(events).at(step).waiting[1].inferred for step in (1, 2)] == [False, True]


def test_a_cancelled_timer_never_falls_due():
    events = [schedule(0, 1, delay=5), event(1, "cancel", job=1), event(9, "done")]
    assert [step[0] for step in places(events)] == ["schedule", "cancel", "done"]


def test_an_interval_waits_again_after_each_turn():
    events = [
        schedule(0, 1, "interval", delay=10),
        event(9.9, "start", job=1),
        event(11, "end", job=1),
        event(20, "start", job=1),
    ]
    due, running = ("due", [], [1]), ("start", [1], [])
    assert places(events)[1:] == [due, running, ("end", [1], []), due, running]


def test_a_deeply_nested_timer_waits_four_milliseconds():
    events = []
    for job in range(8):
        events += [schedule(job * 10, job, delay=0), event(job * 10 + 9, "start", job=job)]
    replay = Replay(events)
    steps = [replay.at(step).event for step in range(len(replay))]
    assert [step["t"] % 10 for step in steps if step["type"] == "due"] == [0] * 6 + [4] * 2


def test_tasks_are_listed_in_the_order_that_the_browser_took_them():
    events = [schedule(0, job, "task", "task") for job in (1, 2)]
    events += [event(1, "start", job=2), event(2, "start", job=1)]
    assert places(events)[1] == ("schedule", [], [2, 1])
