"""The four steps, and the last one beside the library."""

import ast
import json
import pkgutil
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

import js
from microtick import Signal, bind, import_js, loop
from microtick.timing import fit, take_turns
from microtick_bench.burst.contestants import LANGUAGES, plain_slot, with_cells
from microtick_bench.page import scratch_paragraphs
from pyodide.ffi import to_js

from ...editing.paste_repair import clean
from ...measuring.experiments import Result, Run
from ...measuring.numbers import one_of, some_text, whole_number
from .program import Program, within_limits

program: Signal[Program | None] = Signal(None)  # the latest, which the prompt talks to


def source_of_step(step: int, language: str = "python") -> str:
    name = f"step{step}.{'py' if language == 'python' else 'js'}.txt"
    return (pkgutil.get_data(__package__, name) or b"").decode().rstrip()


def shown_paragraphs() -> list[Any]:
    return list(js.document.querySelectorAll(".workbench .paragraphs p"))


def end_program() -> None:
    if (old := program.peek()) is not None:
        old.end()
    program.value = None
    for paragraph in shown_paragraphs():
        paragraph.textContent = ""


async def _in_javascript(source: str) -> Result:
    module = await import_js("./js/signal-steps.js")
    end_program()
    with scratch_paragraphs(3) as unseen:
        paragraphs = shown_paragraphs() or unseen
        output = json.loads(await loop.Promise.call(module, "run", source, to_js(paragraphs)))
        texts = [paragraph.textContent for paragraph in paragraphs]
    return {"code": source, "output": output, "error": None, "paragraphs": texts}


async def signal(
    run: Run,
    *,
    step: int = 4,
    code: str | None = None,
    prompt: str | None = "",
    language: str = "python",
) -> Result:
    """Runs a step, or `code` in its place, and then the line `prompt`."""
    source = source_of_step(
        whole_number(step, "The step", most=4), one_of(language, "The language", LANGUAGES)
    )
    if language == "javascript":
        if code is not None or prompt:
            raise ValueError(
                "JavaScript on the page cannot be stopped, so only the lab runs yours."
            )
        return await _in_javascript(source)
    given = source if code is None else some_text(code, "code")
    source = clean(within_limits(given))
    prompt = "" if prompt is None else some_text(prompt, "prompt")
    with scratch_paragraphs(3) as unseen, ExitStack() as afterwards:
        paragraphs = unseen if run.unseen else shown_paragraphs() or unseen
        started = Program(paragraphs)
        if run.unseen:
            afterwards.callback(started.end)
        else:
            end_program()
            program.value = started
        started.run(source)
        await loop.next_task()
        if prompt and not started.error.peek():
            started.run(prompt, at_prompt=True)
            await loop.next_task()
        return {
            "code": given,
            "prompt": prompt,
            "output": started.output.peek(),
            "error": started.error.peek() or None,
            "paragraphs": [paragraph.textContent for paragraph in paragraphs],
        }


def _class_of_step(step: int) -> Any:
    names = {"loop": loop}
    definition = ast.Module(ast.parse(source_of_step(step)).body[:1])
    exec(compile(definition, f"<step {step}>", "exec"), names)
    return names["Signal"]


def with_library(paragraph: Any, value: int) -> Signal[int]:
    signal = Signal(value)
    bind(paragraph, signal)
    return signal


async def signal_costs(run: Run) -> Result:
    """The steps' own classes, unedited and unchecked, beside the library and the floor."""
    contestants: dict[str, Callable[[list[Any], range], Awaitable[float]]] = {
        "step 3": partial(with_cells, _class_of_step(3)),
        "step 4": partial(with_cells, _class_of_step(4)),
        "library": partial(with_cells, with_library),
        "slot": plain_slot,
    }
    with scratch_paragraphs(3) as paragraphs:

        def timed(name: str, size: int) -> Awaitable[float]:
            return contestants[name](paragraphs, range(1, size + 1))

        budget_ms = 20 if run.quick else 400
        size = await fit(partial(timed, "step 3"), budget_ms, least=200, most=100_000)
        times = await take_turns(
            {name: partial(timed, name, size) for name in contestants},
            samples=1 if run.quick else 5,
            budget_ms=4000,
            between=run.let_page_draw,
            progress=run.progress,
        )
    return {"updates": size, "times": times}
