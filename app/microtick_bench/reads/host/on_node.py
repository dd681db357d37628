"""The runs on Node: both languages on one file, then other sizes of the thread pool."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from microtick.build.archives import pack
from microtick.build.problems import Problem
from microtick.build.runtime import pyodide, toolchain
from microtick.build.source import own_packages

from ..rules import Reader, Row, Sample, Variant
from .setup import READS, Setup, progress

DEFAULT_POOL = 4
POOLS = (1, 2, DEFAULT_POOL, 16)


def _with_pool(threads: int) -> dict[str, str]:
    return os.environ | {"UV_THREADPOOL_SIZE": str(threads)}


def facts(folder: Path) -> dict[str, Any]:
    """Node's `environment`, and the `order` in which its four queues run."""
    command = [toolchain.node(), str(READS / "node_alone.mjs"), "facts"]
    found: dict[str, Any] = json.loads(toolchain.run(command, "Node could not read a file", folder))
    return found


def both_languages(setup: Setup, main_samples: int | None = None) -> dict[str, Any]:
    """The `variants`, the `mistakes` and Pyodide's `environment`."""
    library = setup.folder / "library.zip"
    library.write_bytes(pyodide.library("timing"))
    contestants = setup.folder / "contestants.zip"
    contestants.write_bytes(pack(own_packages.read(READS.parent, ["."], [])[0]))
    asked = {
        "node_file": str(READS / "node_file.mjs"),
        "reads": setup.reads,
        "samples": setup.samples,
        "main_samples": main_samples,
        "limit_ms": setup.limit_ms(110),
        "at_once": setup.at_once,
    }
    command = pyodide.pyodide_command(READS / "on_pyodide.py", setup.folder, [library, contestants])
    tell = progress("Node")
    result: dict[str, Any] | None = None
    last_words = "it said nothing"
    with subprocess.Popen(
        [*command, json.dumps(asked)],
        cwd=setup.folder,
        env=_with_pool(DEFAULT_POOL),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as node:
        try:
            for line in node.stdout or ():
                if line.startswith('{"progress"'):
                    tell(*json.loads(line)["progress"])
                elif line.startswith('{"variants"'):
                    result = json.loads(line)
                    break
                elif line.strip():
                    last_words = line.strip()
        finally:  # before its folder is removed
            node.kill()
            node.wait()
    if result is None:
        raise Problem(f"the reads on Node ended early ({last_words[:400]})")
    return result


@contextmanager
def _one_core() -> Iterator[None]:
    """A child inherits the cores of the thread that starts it."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def thread_pools(setup: Setup) -> list[Row]:
    """Parallel reads in JavaScript on pools of each size, and on one core where that can be set."""

    async def sample(style: str, threads: int, pinned: bool, reads: int) -> Sample:
        script, sizes = READS / "node_alone.mjs", (str(reads), str(setup.at_once or reads))
        with _one_core() if pinned else nullcontext():
            return setup.sample_from(
                [toolchain.node(), script, style, "parallel", *sizes], _with_pool(threads)
            )

    settings = {f"pool-{threads}": (threads, False) for threads in POOLS}
    if hasattr(os, "sched_setaffinity"):
        settings["one-core"] = (DEFAULT_POOL, True)
    readers: dict[Variant, Reader] = {
        Variant("node", "javascript", f"{name}-{style}", "parallel", setup.reads): partial(
            sample, style, *setting
        )
        for name, setting in settings.items()
        for style in ("callback", "await")
    }
    return setup.compare("Node's thread pool", readers, 40)
