"""The figures of a measurement, and the bounds on them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ..explaining.failure_text import figure, listed
from ..measuring.probe import is_number
from ..measuring.record import Record

_HIDDEN = "the page was hidden, and a hidden page draws no frames and delays its timers"
_NO_INPUT = (
    "no key, button or wheel event reached the page. click() and press() send those; "
    "fill() and evaluate() do not"
)
CPU_FIELDS = ("cpu_ms", "longest_block_cpu_ms", "total_blocking_ms")
FIELDS = (
    *("dom_writes", "renders", "longest_block_ms", "frames", "input_delay_ms", "ms"),
    *CPU_FIELDS,
)

Values = dict[str, float | None]


def values_of(record: Record) -> Values:
    cpu = None if record.hidden else record.cpu
    values: Values = {
        "dom_writes": record.writes,
        "renders": record.renders,
        "longest_block_ms": None if record.hidden else record.longest_block.ms,
        "frames": None if record.hidden else len(record.frames),
        "input_delay_ms": max(record.delays, default=None),
        "ms": None if record.hidden else record.ms,
    }
    if cpu is None:
        return values | dict.fromkeys(CPU_FIELDS)
    times = cpu.ms, cpu.longest_block.ms, cpu.total_blocking_ms
    return values | dict(zip(CPU_FIELDS, times, strict=True))


class Figures:
    """A figure that could not be observed is None."""

    def _values(self) -> Values:
        raise NotImplementedError

    @property
    def dom_writes(self) -> int:
        """Mutation records: nodes, attributes and text."""
        return round(self._values()["dom_writes"] or 0)

    @property
    def renders(self) -> int:
        """The separate batches in which the writes came."""
        return round(self._values()["renders"] or 0)

    @property
    def longest_block_ms(self) -> float | None:
        """The longest stretch in which the main thread let no task through, by the wall clock."""
        return self._values()["longest_block_ms"]

    @property
    def frames(self) -> int | None:
        """The frames that drew a change, or ran a frame callback of the page's."""
        frames = self._values()["frames"]
        return None if frames is None else round(frames)

    @property
    def input_delay_ms(self) -> float | None:
        """The longest wait of an input event."""
        return self._values()["input_delay_ms"]

    @property
    def ms(self) -> float | None:
        """From the first action until the last change was painted, by the wall clock."""
        return self._values()["ms"]

    @property
    def cpu_ms(self) -> float | None:
        """The CPU time of the page's main thread, without the measuring's own."""
        return self._values()["cpu_ms"]

    @property
    def longest_block_cpu_ms(self) -> float | None:
        """The CPU time of the block that took the most."""
        return self._values()["longest_block_cpu_ms"]

    @property
    def total_blocking_ms(self) -> float | None:
        """The sum of what each block's CPU time has beyond 50 ms."""
        return self._values()["total_blocking_ms"]

    def _faults(self, at_most: Mapping[str, float], record: Record) -> Iterable[str]:
        if not at_most or not at_most.keys() <= set(FIELDS):
            raise TypeError(
                f"expect takes upper bounds for {', '.join(FIELDS)}, "
                f"and got {', '.join(at_most) or 'none'}."
            )
        values, faults = self._values(), []
        for name, bound in at_most.items():
            if not (is_number(bound) and bound >= 0):
                raise ValueError(f"The bound of {name} must be a number from 0 up, not {bound!r}")
            if (value := values[name]) is None:
                why = _HIDDEN if record.hidden else record.why_no_cpu
                why = _NO_INPUT if name == "input_delay_ms" else why
                faults.append(f"{name} could not be observed: {why}.")
            elif value > bound:
                faults.append(f"{name} was {figure(value)}, and at most {bound:,} was expected.")
        return faults and [*faults, "", f"Measured: {listed(values)}"]
