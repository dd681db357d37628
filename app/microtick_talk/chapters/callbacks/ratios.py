"""The article's figures, our recorded run, and the ratios that may be taken within one run."""

from dataclasses import dataclass
from typing import cast

from microtick.timing import Summary
from microtick_bench.reads.rules import Row

from ...measuring.comparisons import Gap, gap
from ...measuring.experiments import Result
from ...recorded import described, load

ARTICLE_SETUP = "JavaScript on Node 20.8.1, Apple M1 Pro"
ARTICLE_AWAIT, ARTICLE_AWAIT_IN_TEXT, ARTICLE_PROMISE = 4.8, 5.8, 4.7  # times callbacks, parallel
ARTICLE_SEQUENTIAL = 1.9
ARTICLE_GO_MS, ARTICLE_GO_CALLBACK, ARTICLE_GO_AWAIT = 58.9, 4.9, 9.2
ARTICLE_WITHDRAWN = 34.7

STYLE_NAMES = {"callback": "Callbacks", "promise": "Promises", "await": "Await"}
LANGUAGE_NAMES = {"javascript": "JavaScript", "python": "Python", "go": "Go"}
FILE_NAMES = {
    "opfs": "a file in this site’s private file system",
    "blob": "a Blob in memory, since this page has no private file system",
}


@dataclass(frozen=True)
class Rows:
    """The variants of one run, in one language and one order: those that are alike."""

    run: Result
    language: str = "javascript"
    order: str = "parallel"

    def __getitem__(self, style: str) -> Row:
        wanted = {"language": self.language, "order": self.order, "style": style}.items()
        found: Row = next(row for row in self.run["variants"] if wanted <= row.items())
        return found

    def times(self, style: str) -> Summary:
        return cast(Summary, self[style])

    def failure(self, *styles: str) -> str:
        """Why one of `styles` has no time, or nothing."""
        return next((self[style]["note"] for style in styles if self[style]["status"] != "ok"), "")

    def ratio(self, slow: str, fast: str) -> Gap:
        if self[slow]["reads"] != self[fast]["reads"]:
            raise AssertionError(f"{slow} and {fast} ran at different sizes")
        return gap(self.times(slow), self.times(fast), resolution(self.run))

    def microseconds(self, style: str) -> float:
        """For each read."""
        return float(1000 * self[style]["median_ms"] / self[style]["reads"])


def resolution(run: Result) -> float:
    return float(run.get("environment", run)["timer_resolution_ms"])


def recorded() -> Result:
    """The run on Node and Go."""
    return load("node")


def recorded_setup() -> str:
    made = recorded()["environment"]
    return described(made["date"], f"Node {made['node']}", made["processor"], made["cores"])


def go_ratio(style: str) -> Gap:
    """Node's sequential `style` against Go's plain loop, in the recorded run."""
    node, go = (Rows(recorded(), language, "sequential") for language in ("javascript", "go"))
    return gap(node.times(style), go.times("plain-loop"), resolution(recorded()))


def pool_sizes() -> list[int]:
    styles = [row["style"].split("-") for row in recorded()["variants"]]
    return sorted({int(parts[1]) for parts in styles if parts[0] == "pool"})


def withdrawn_ratios(mistakes: Result, least_ms: float) -> list[Gap]:
    """Await against callbacks: with both mistakes, with the clock mended, and with neither."""
    pairs = [
        ("await sequential", "early clock"),
        ("await sequential", "callback parallel"),
        ("await parallel", "callback parallel"),
    ]
    taken = mistakes["times"]
    return [gap(taken[slow], taken[fast], least_ms) for slow, fast in pairs]
