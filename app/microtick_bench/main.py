"""The benchmarks' page. It gives the host two functions, which both answer in JSON."""

import importlib
import json

import js
from microtick import loop
from pyodide.ffi import create_proxy


async def run_benchmark(name: str, samples: int | None, tiny: bool) -> str:
    def progress(fraction: float, text: str) -> None:
        js.console.debug(f"{fraction:4.0%} {text}")

    module = importlib.import_module(f"microtick_bench.{name}.benchmark")
    return json.dumps(await module.measure(samples, progress, tiny))


async def run_reads(options: str) -> str:
    from microtick_bench.reads.in_browser import compare_all, open_contest

    how = json.loads(options)
    async with open_contest(how.pop("at_once")) as contest:
        result = await compare_all(contest, **how, between=loop.painted, progress=js.tellProgress)
    return json.dumps(result)


js.runBenchmark, js.runReads = create_proxy(run_benchmark), create_proxy(run_reads)
