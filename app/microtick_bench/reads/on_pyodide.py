"""Runs on Pyodide under Node: both languages take turns in one process. It prints JSON lines."""

import json
from typing import Any

import js
from microtick import loop
from microtick.timing import environment

from microtick_bench.reads.contest import Contest
from microtick_bench.reads.rules import compare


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
    mistakes = None
    if all(row["status"] == "ok" for row in variants):
        mistakes = await contest.mistakes(reads, len(variants[0]["samples_ms"]))
    _tell(variants=variants, mistakes=mistakes, environment=environment())
