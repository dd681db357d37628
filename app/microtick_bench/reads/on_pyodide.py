"""Runs on Pyodide under Node: both languages take turns in one process. It prints JSON lines."""

import json
from typing import Any

import js
from microtick import loop
from microtick.timing import environment

from microtick_bench.reads.contest import Contest
from microtick_bench.reads.rules import compare

_MAIN = "javascript", "parallel"


def _tell(**message: Any) -> None:
    print(json.dumps(message), flush=True)


async def main() -> None:
    asked = json.loads(json.loads(js.scriptArguments)[0])
    script = await js.importFile("styles.mjs")
    file = (await js.importFile(asked["node_file"])).open("hello.txt")
    contest = Contest("node", script, file, asked["at_once"])
    reads = asked["reads"]
    variants = await compare(
        contest.variants(reads) | contest.controls(reads),
        samples=asked["samples"],
        limit_ms=asked["limit_ms"],
        between=loop.next_task,
        progress=lambda fraction, text: _tell(progress=[fraction, text]),
    )
    if asked["main_samples"]:  # these differ least, and garbage collection scatters their times
        readers = contest.variants(reads) | contest.controls(reads)
        main = {v: read for v, read in readers.items() if (v.language, v.order) == _MAIN}
        again = await compare(main, samples=asked["main_samples"], between=loop.next_task)
        rows = {(row["language"], row["order"], row["style"]): row for row in (*variants, *again)}
        variants = list(rows.values())
    mistakes = None
    if all(row["status"] == "ok" for row in variants):
        mistakes = await contest.mistakes(reads, min(len(row["samples_ms"]) for row in variants))
    _tell(variants=variants, mistakes=mistakes, environment=environment())
