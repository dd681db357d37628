from microtick import Computed, Effect, Signal, flush
from microtick.reactive._debug import Observer, observing


class Log(Observer):
    def __init__(self):
        self.seen = []

    def writing(self, signal, value):
        self.seen.append(value)

    def mutating(self, signal):
        self.seen.append("mutate")

    def flushing(self):
        self.seen.append("[")

    def flushed(self):
        self.seen.append("]")


def test_an_observer_sees_every_write_and_flush_and_then_nothing():
    count = Signal(0)
    double = Computed(lambda: count.value * 2, name="double")

    @Effect
    def show():
        double.value

    with observing(log := Log()):
        for count.value in range(1, 21):  # enough for a burst
            pass
        with count.mutate():
            pass
        flush()
    count.value = 0
    flush()
    assert log.seen == [*range(1, 21), "mutate", "[", "]"]


def test_observers_may_overlap_and_leave_the_classes_as_they_were():
    before = [dict(vars(kind)) for kind in (Signal, Computed, Effect)]
    logs, count = [Log(), Log()], Signal(0)
    first, second = map(observing, logs)
    first.__enter__()
    second.__enter__()
    count.value = 1
    first.__exit__(None, None, None)
    count.value = 2
    second.__exit__(None, None, None)
    assert [log.seen for log in logs] == [[1], [1, 2]]
    assert [dict(vars(kind)) for kind in (Signal, Computed, Effect)] == before
