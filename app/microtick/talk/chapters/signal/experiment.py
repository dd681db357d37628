"""The four steps, and the last one beside the library."""

import ast
import pkgutil
from collections.abc import Callable
from functools import partial
from typing import Any

import js

from microtick import Scope, Signal, bind, loop

from ....timing import fit, now, take_turns
from ....timing.sampling import own_copy
from ...browser import scratch_paragraphs
from ...experiments import Result, Run
from ...numbers import whole_number
from ...pasted import clean
from .program import Program, within_limits

STEPS = {1: "Scaffold", 2: "Signal", 3: "Benchmark", 4: "Microtask"}

program: Signal[Program | None] = Signal(None)  # the latest, which the prompt talks to


def source_of_step(step: int) -> str:
    return (pkgutil.get_data(__package__, f"step{step}.txt") or b"").decode().rstrip()


def end_program() -> None:
    if (old := program.peek()) is not None:
        old.end()
    program.value = None


async def signal(run: Run, *, step: int = 4, code: str | None = None, prompt: str = "") -> Result:
    """Runs a step, or `code` in its place, and then the line `prompt`."""
    source = source_of_step(whole_number(step, "The step", most=4)) if code is None else code
    source = clean(within_limits(str(source)))
    end_program()
    with scratch_paragraphs(3) as unseen:
        paragraphs = list(js.document.querySelectorAll("#signal .paragraphs p")) or unseen
        program.value = started = Program(paragraphs)
        started.run(source)
        await loop.next_task()
        if prompt and not started.error.peek():
            started.run(prompt, at_prompt=True)
            await loop.next_task()
        return {
            "output": started.output.peek(),
            "error": started.error.peek() or None,
            "paragraphs": [paragraph.textContent for paragraph in paragraphs],
        }


class Slot:
    __slots__ = ("value",)


def write_all(cells: list[Any], updates: int) -> None:
    for cell in cells:
        for i in range(1, updates + 1):
            cell.value = i


def _class_of_step(step: int) -> Any:
    names = {"loop": loop}
    definition = ast.Module(ast.parse(source_of_step(step)).body[:1])
    exec(compile(definition, f"<step {step}>", "exec"), names)
    return names["Signal"]


def with_library(paragraph: Any, value: int) -> Signal[int]:
    signal = Signal(value)
    bind(paragraph, signal)
    return signal


async def _timed(make: Callable[[Any, int], object], paragraphs: list[Any], updates: int) -> float:
    with Scope() as scope:
        cells = [make(paragraph, 0) for paragraph in paragraphs]
    write = own_copy(write_all)

    async def timed() -> float:
        await loop.Promise.resolve()
        start = now()
        write(cells, updates)
        await loop.Promise.resolve()
        return now() - start

    took = await loop.spawn(timed())
    scope.dispose()
    if not isinstance(cells[0], Slot) and paragraphs[-1].textContent != str(updates):
        raise RuntimeError(
            f"a paragraph shows {paragraphs[-1].textContent} after {updates} updates"
        )
    return took


async def signal_costs(run: Run) -> Result:
    """The steps' own classes, unedited and unchecked, beside the library and the floor."""
    makers: dict[str, Callable[[Any, int], object]] = {
        "step 3": _class_of_step(3),
        "step 4": _class_of_step(4),
        "library": with_library,
        "slot": lambda *_: Slot(),
    }
    with scratch_paragraphs(3) as paragraphs:
        timed = {name: partial(_timed, make, paragraphs) for name, make in makers.items()}
        size = await fit(timed["step 3"], 20 if run.quick else 400, least=200, most=100_000)
        times = await take_turns(
            {name: partial(contestant, size) for name, contestant in timed.items()},
            samples=1 if run.quick else 5,
            budget_ms=4000,
            between=run.breathe,
            progress=run.progress,
        )
    return {"updates": size, "times": times}
