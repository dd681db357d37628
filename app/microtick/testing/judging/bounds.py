"""The figures of a measurement, and the bounds on them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping

from ..explaining.failure_text import figure
from ..measuring.probe import is_number
from ..measuring.record import Record

_HIDDEN = "the page was hidden, and a hidden page draws no frames and delays its timers"
_NO_INPUT = (
    "no key, button or wheel event reached the page. click() and press() send those; "
    "fill() and evaluate() do not"
)
_TRACED = ("cpu_ms", "longest_block_cpu_ms", "total_blocking_ms", "layouts", "styled_elements")
FIELDS = (
    *("dom_writes", "renders", "longest_block_ms", "frames", "input_delay_ms", "ms"),
    *_TRACED,
)
STALLS = ("longest_block_cpu_ms", "longest_block_ms", "total_blocking_ms", "input_delay_ms")

Values = dict[str, float | None]


def values_of(record: Record) -> Values:
    cpu = None if record.hidden else record.cpu
    delay = max(record.delays, default=None)
    values: Values = dict.fromkeys(FIELDS)
    values |= {"dom_writes": record.writes, "renders": record.renders}
    values["input_delay_ms"] = delay and delay * record.slowdown
    if not record.hidden:
        values["frames"] = len(record.frames)
    if cpu is not None:
        traced = cpu.ms, cpu.longest_block.ms, cpu.total_blocking_ms
        values |= zip(_TRACED, (*traced, cpu.layouts, cpu.styled_elements), strict=True)
    if cpu is not None or (record.slowdown == 1 and not record.hidden):
        added = 1 - 1 / record.slowdown  # the share of the CPU time that the page did not take
        values["ms"] = record.ms + added * (cpu.ms if cpu else 0)
        longest = cpu.longest_block.ms if cpu else 0
        values["longest_block_ms"] = record.longest_block.ms + added * longest
    return values


def check_bounds(at_most: Mapping[str, float], fields: Collection[str]) -> None:
    if not at_most or not at_most.keys() <= set(fields):
        raise TypeError(
            f"expect takes upper bounds for {', '.join(fields)}, "
            f"and got {', '.join(at_most) or 'none'}."
        )
    for name, bound in at_most.items():
        if not (is_number(bound) and bound >= 0):
            raise ValueError(f"The bound of {name} must be a number from 0 up, not {bound!r}")


def check_fraction(by: float) -> None:
    if not (is_number(by) and by >= 0):
        raise ValueError(f"by must be a fraction from 0 up, such as 0.05, not {by!r}")


def faults(at_most: Mapping[str, float], values: Values, record: Record) -> dict[str, str]:
    """What is wrong with each figure that is not within its bound."""
    check_bounds(at_most, FIELDS)
    found = {}
    for name, bound in at_most.items():
        if (value := values[name]) is None:
            why = _HIDDEN if record.hidden else record.why_no_cpu
            why = _NO_INPUT if name == "input_delay_ms" else why
            found[name] = f"{name} could not be observed: {why}."
        elif value > bound:
            found[name] = f"{name} was {figure(value)}, and at most {bound:,} was expected."
    return found


def are_about_the_longest_block(names: Iterable[str]) -> bool:
    return all(name.startswith("longest_block") for name in names)


class Figures:
    """A figure that could not be observed is None."""

    def _values(self) -> Values:
        raise NotImplementedError

    def _count(self, name: str) -> int | None:
        return None if (count := self._values()[name]) is None else round(count)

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
        return self._count("frames")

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

    @property
    def layouts(self) -> int | None:
        """Layouts, forced ones included."""
        return self._count("layouts")

    @property
    def styled_elements(self) -> int | None:
        """The elements whose style was computed again."""
        return self._count("styled_elements")
