"""The controls with no event loop: Go, and a plain loop in the host's own Python."""

import os
import shutil
from functools import partial

from microtick.build.problems import Problem
from microtick.build.runtime import toolchain

from ..plain_loop import read_in_a_loop
from ..rules import TEXT, Reader, Row, Sample, Variant, untimed
from .setup import FILE, READS, Setup

_GO_STYLES = {"plain-loop": "sequential", "goroutines": "parallel"}


def _build(go: str, setup: Setup) -> tuple[str, str]:
    """The program, and the version of Go that built it."""
    program = str(setup.folder / "reads.exe")  # Windows needs the suffix, and the others allow it
    env = os.environ | {"GOTMPDIR": str(setup.folder), "GOTOOLCHAIN": "local", "GO111MODULE": "off"}
    command = [go, "build", "-o", program, str(READS / "reads.go")]
    toolchain.run(command, "go could not build the program", setup.folder, env)
    version = toolchain.run([go, "env", "GOVERSION"], "go does not start", setup.folder, env)
    return program, version.strip().removeprefix("go")


def measure(setup: Setup) -> tuple[list[Row], str | None]:
    """The rows, and Go's version if it ran."""

    async def in_go(order: str, reads: int) -> Sample:
        return setup.sample_from(
            [program, FILE, TEXT, order, str(reads), str(setup.at_once or reads)]
        )

    python = Variant("native", "python", "plain-loop", "sequential", setup.reads)
    readers: dict[Variant, Reader] = {python: partial(read_in_a_loop, str(setup.folder / FILE))}
    variants = [Variant("native", "go", *style, setup.reads) for style in _GO_STYLES.items()]
    absent: list[Row] = []
    version = None
    if (go := shutil.which("go")) is None:
        absent = [untimed(variant, "not run", "go is not on PATH") for variant in variants]
    else:
        try:
            program, version = _build(go, setup)
            readers |= {variant: partial(in_go, variant.order) for variant in variants}
        except Problem as problem:
            absent = [untimed(variant, "failed", str(problem)) for variant in variants]
    return setup.compare("Go and Python", readers, 10) + absent, version
