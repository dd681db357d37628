"""The controls with no event loop: Go, and a plain loop in the host's own Python."""

import os
import shutil
from functools import partial

from ...timing import now
from ...timing.reads import TEXT, Reader, Row, Sample, Variant, untimed
from .. import packages
from ..problems import Problem
from .job import FILE, HERE, Job

_GO_STYLES = {"plain-loop": "sequential", "goroutines": "parallel"}


async def _python_loop(job: Job, reads: int) -> Sample:
    path, wanted = str(job.folder / FILE), TEXT.encode()
    checked, failure = 0, ""
    began = now()
    try:
        while checked < reads:
            with open(path, "rb", buffering=0) as file:
                if (data := file.read()) != wanted:
                    raise ValueError(f"a read gave {data!r}, not {wanted!r}")
            checked += 1
    except (OSError, ValueError) as error:
        failure = str(error)
    return Sample(ms=now() - began, checked=checked, max_in_flight=1, failure=failure)


def _build(go: str, job: Job) -> tuple[str, str]:
    """The program, and the version of Go that built it."""
    program = str(job.folder / "reads.exe")  # Windows needs the suffix, and the others allow it
    env = os.environ | {"GOTMPDIR": str(job.folder), "GOTOOLCHAIN": "local", "GO111MODULE": "off"}
    command = [go, "build", "-o", program, str(HERE / "reads.go")]
    packages.run(command, "go could not build the program", job.folder, env)
    version = packages.run([go, "env", "GOVERSION"], "go does not start", job.folder, env)
    return program, version.strip().removeprefix("go")


def measure(job: Job) -> tuple[list[Row], str | None]:
    """The rows, and Go's version if it ran."""

    async def in_go(order: str, reads: int) -> Sample:
        return job.sample_from([program, FILE, TEXT, order, str(reads), str(job.at_once or reads)])

    python = Variant("native", "python", "plain-loop", "sequential", job.reads)
    readers: dict[Variant, Reader] = {python: partial(_python_loop, job)}
    variants = [Variant("native", "go", *style, job.reads) for style in _GO_STYLES.items()]
    absent: list[Row] = []
    version = None
    if (go := shutil.which("go")) is None:
        absent = [untimed(variant, "not run", "go is not on PATH") for variant in variants]
    else:
        try:
            program, version = _build(go, job)
            readers |= {variant: partial(in_go, variant.order) for variant in variants}
        except Problem as problem:
            absent = [untimed(variant, "failed", str(problem)) for variant in variants]
    return job.compare("Go and Python", readers, 10) + absent, version
