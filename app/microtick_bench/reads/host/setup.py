"""What the parts of a run share: its size, its folder, and how they sample and show progress."""

import json
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from microtick.build.problems import Problem, say
from microtick.build.runtime import toolchain
from microtick.timing import Progress, now, without_a_loop

from ..rules import TEXT, Reader, Row, Sample, Variant, compare

READS = Path(__file__).parent.parent
FILE = "hello.txt"
_SAY_EVERY_MS = 5000


@dataclass(frozen=True)
class Setup:
    folder: Path  # holds FILE, and is every child's working directory
    reads: int
    samples: int
    hurried: bool = False  # may take fewer samples, to keep to a time limit
    at_once: int | None = None  # a cap on reads in flight

    def limit_ms(self, seconds: float) -> float | None:
        return seconds * 1000 if self.hurried else None

    def sample_from(
        self, command: Sequence[str | Path], env: Mapping[str, str] | None = None
    ) -> Sample:
        """The sample that a program prints, or a failed one if the program fails."""
        try:
            sample: Sample = json.loads(toolchain.run(command, "it ended early", self.folder, env))
        except Problem as problem:
            return Sample(ms=0, checked=0, max_in_flight=0, failure=str(problem))
        return sample

    def compare(self, what: str, readers: Mapping[Variant, Reader], seconds: float) -> list[Row]:
        """Samples readers that never suspend. Playwright holds this thread's asyncio loop."""
        comparing = compare(
            readers, samples=self.samples, limit_ms=self.limit_ms(seconds), progress=progress(what)
        )
        return without_a_loop(comparing)


@contextmanager
def workspace() -> Iterator[Path]:
    """A temporary folder with the file, and the JavaScript variants under a module's name."""
    with tempfile.TemporaryDirectory(prefix="microtick-reads-") as name:
        folder = Path(name)
        (folder / FILE).write_bytes(TEXT.encode())
        (folder / "styles.mjs").write_bytes((READS / "styles.js").read_bytes())
        yield folder


def progress(what: str) -> Progress:
    """Says how far `what` is: at once, and then every few seconds."""
    due = 0.0

    def tell(fraction: float, text: str) -> None:
        nonlocal due
        if now() >= due:
            due = now() + _SAY_EVERY_MS
            say(f"reads, {what}: {fraction:.0%} ({text})")

    return tell
