"""The same shapes for wybthon and reaktiv, which both read a signal by calling it.

A peer's own functions are called directly, so nothing stands between the work and the library.
"""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from .ours import See, Work


class Peer:
    signal: Callable[[int], tuple[Any, Any]]  # -> read, write
    computed: Callable[[Callable[[], int]], Any]
    batch: Callable[[], Any]
    flush: Callable[[], None] | None  # None where a write runs its effects by itself

    def watch(self, node: Any, see: See) -> None:
        raise NotImplementedError

    def owning(self, build: Callable[[], Any]) -> tuple[Any, Callable[[], None]]:
        """What `build` returns, and a function that disposes what it made."""
        raise NotImplementedError

    def _writes(self, write: Any, count: int) -> Work:
        flush = self.flush

        def work() -> None:
            for i in range(1, count + 1):
                write(i)
                if flush:
                    flush()

        return work

    def _plus(self, node: Any, amount: int) -> Any:
        return self.computed(lambda: node() + amount)

    def chain(self, see: See) -> Work:
        last, write = self.signal(0)
        for _ in range(50):
            last = self._plus(last, 1)
        self.watch(last, see)
        return self._writes(write, 400)

    def fan_out(self, see: See) -> Work:
        source, write = self.signal(0)
        for k in range(200):
            self.watch(self._plus(source, k), see)
        return self._writes(write, 50)

    def diamond(self, see: See) -> Work:
        source, write = self.signal(0)
        sides = [self._plus(source, k) for k in range(10)]
        self.watch(self.computed(lambda: sum([side() for side in sides])), see)
        return self._writes(write, 1500)

    def switching(self, see: See) -> Work:
        (source, write), (odd, _), (even, _) = map(self.signal, (0, 1, 2))
        for _ in range(50):
            self.watch(self.computed(lambda: odd() if source() % 2 else even()), see)
        return self._writes(write, 150)

    def avoidable(self, see: See) -> Work:
        source, write = self.signal(0)
        last = self.computed(lambda: source() // 100)
        for _ in range(10):
            last = self._plus(last, 1)
        self.watch(last, see)
        return self._writes(write, 3000)

    def many_signals(self, see: See) -> Work:
        pairs = [self.signal(0) for _ in range(2000)]
        for read, _ in pairs:
            self.watch(read, see)
        writers = [write for _, write in pairs]

        def work() -> None:
            for i in range(1, 9):
                with self.batch():
                    for write in writers:
                        write(i)
                if self.flush:
                    self.flush()

        return work

    def write_then_read(self, see: See) -> Work:
        source, write = self.signal(0)
        double, flush = self.computed(lambda: source() * 2), self.flush

        def work() -> None:
            for i in range(1, 10_001):
                write(i)
                if flush:  # wybthon shows a write only after one
                    flush()
                see(double())

        return work

    def populate(self, see: See, count: int) -> Callable[[], None]:
        def build() -> None:
            for read, _ in [self.signal(i) for i in range(count)]:
                self.watch(self._plus(read, 1), see)

        return self.owning(build)[1]

    def create_and_dispose(self, see: See) -> Work:
        return lambda: self.populate(see, 3000)()


class Wybthon(Peer):
    def __init__(self) -> None:
        import wybthon

        self._library = wybthon
        self.signal = wybthon.create_signal
        self.computed = wybthon.create_memo
        self.batch = nullcontext
        self.flush = wybthon.flush

    def watch(self, node: Any, see: See) -> None:
        # The faster of its two kinds of effect, on these shapes.
        self._library.create_tracked_effect(lambda: see(node()))

    def owning(self, build: Callable[[], Any]) -> tuple[Any, Callable[[], None]]:
        made, dispose = self._library.create_root(lambda dispose: (build(), dispose))
        self._library.flush()
        return made, dispose


class Reaktiv(Peer):
    def __init__(self) -> None:
        import reaktiv

        self._library = reaktiv
        self._effects: list[Any] = []
        self.signal = lambda value: ((made := reaktiv.Signal(value)), made.set)
        self.computed = reaktiv.Computed
        self.batch = reaktiv.batch
        self.flush = None

    def watch(self, node: Any, see: See) -> None:
        self._effects.append(self._library.Effect(lambda: see(node())))

    def owning(self, build: Callable[[], Any]) -> tuple[Any, Callable[[], None]]:
        effects = self._effects = []

        def dispose() -> None:
            while effects:
                effects.pop().dispose()

        return build(), dispose
