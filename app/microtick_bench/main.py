"""Runs a benchmark in the page that `microtick bench` has built."""

import importlib
import json

import js

_FOLDERS = {"loop": "steps"}  # where a benchmark is not named as its folder is


async def run_as_json(name: str, samples: int | None, tiny: bool) -> str:
    def progress(fraction: float, text: str) -> None:
        js.console.debug(f"{fraction:4.0%} {text}")

    module = importlib.import_module(f"{__package__}.{_FOLDERS.get(name, name)}.benchmark")
    return json.dumps(await module.measure(samples, progress, tiny))
