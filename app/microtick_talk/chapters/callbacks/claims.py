"""The article's claims. They are about Node, so most are judged on the recorded run, and say so."""

from collections.abc import Callable
from functools import partial

from ...experiments import Result
from ...numbers import count, duration, times
from ...verdicts import (
    FAILS,
    HOLDS,
    NOISY,
    RATIO_RULE,
    TIME_RULE,
    Claim,
    Finding,
    verdict,
    verdict_on_ratio,
    verdict_on_time,
)
from . import figures
from .figures import Rows, go_ratio, recorded, said


def _on_node() -> str:
    return f"Recorded on Node {recorded()['environment']['node']}"


def _here(result: Result, order: str, slow: str, fast: str) -> str:
    def one(language: str) -> str:
        rows = Rows(result, language, order)
        failure = rows.failure(slow, fast)
        found = f"no figure ({failure})" if failure else said(rows.ratio(slow, fast))
        return f"{found} in {figures.LANGUAGE_NAMES[language]}"

    return f"In this browser, with its own APIs: {one('javascript')} and {one('python')}."


def _gap(order: str, style: str, claimed: float, result: Result) -> Finding:
    measured = Rows(recorded(), order=order).ratio(style, "callback")
    return Finding(
        verdict_on_ratio(measured, claimed),
        f"{_on_node()}: {measured}. {_here(result, order, style, 'callback')}",
    )


def _cause(result: Result) -> Finding:
    node = Rows(recorded())
    whole = node.ratio("await", "callback").ratio
    left = node.ratio("same-read-await", "same-read-callback").ratio
    share = (left - 1) / (whole - 1) if whole > 1.1 else 0  # of the gap, that the style keeps
    return Finding(
        verdict(share > 0.5, caveat=share < 0.9),
        f"{_on_node()}: {times(whole)} becomes {times(left)} when await uses the same read as the "
        f"callbacks. {_here(result, 'parallel', 'same-read-await', 'same-read-callback')}",
    )


def _go_time() -> Finding:
    go = Rows(recorded(), "go", "sequential")["plain-loop"]
    ms = go["median_ms"] * 10_000 / go["reads"]
    scaled = "" if go["reads"] == 10_000 else f", scaled from {count(go['reads'], 'read')}"
    return Finding(
        verdict_on_time(ms, figures.ARTICLE_GO_MS),
        f"Recorded with Go {recorded()['environment']['go']}: {duration(ms)}{scaled}.",
    )


def _go_gap(style: str, claimed: float) -> Finding:
    measured = go_ratio(style)
    return Finding(
        verdict_on_ratio(measured, claimed),
        f"{_on_node()}: {measured}. Go’s loop blocks, as readFileSync does, "
        f"which takes {go_ratio('readFileSync')} Go’s time.",
    )


def _withdrawn(result: Result) -> Finding:
    node = figures.withdrawn_ratios(recorded()["mistakes"], figures.resolution(recorded()))
    here = figures.withdrawn_ratios(result, figures.resolution(result))
    return Finding(
        verdict_on_ratio(node[-1], figures.ARTICLE_WITHDRAWN),
        f"{_on_node()}: {node[0]} with both mistakes made on purpose, and "
        f"{node[-1]} without. In this browser: {here[0]} and "
        f"{here[-1]}.",
    )


def _blocking(result: Result) -> Finding:
    awaited, blocked = result["await"], result["blocking"]
    alive = awaited["timers"] or awaited["frames_ms"]
    return Finding(
        FAILS if alive else NOISY if awaited["ms"] < 100 else HOLDS,
        f"During {duration(awaited['ms'])} of awaited reads, the page had "
        f"{count(len(awaited['frames_ms']), 'frame')} and "
        f"{count(awaited['timers'], 'timer tick')}; "
        f"during a loop that does block, {len(blocked['frames_ms'])} and {blocked['timers']}.",
    )


def _pool() -> Finding:
    node = Rows(recorded())
    styles = {size: f"pool-{size}-callback" for size in figures.pool_sizes()}
    ranked = sorted(styles.values(), key=node.microseconds)
    apart = node.ratio(ranked[-1], ranked[0])
    each = ", ".join(f"{duration(node[s]['median_ms'])} with {n}" for n, s in styles.items())
    pinned = [row for row in recorded()["variants"] if row["style"] == "one-core-callback"]
    one_core = f"; {duration(pinned[0]['median_ms'])} on one core" if pinned else ""
    return Finding(
        NOISY if apart.low <= 1 else verdict(apart.ratio >= 1.1),
        f"{_on_node()}, parallel callbacks by the pool’s threads: {each}{one_core}.",
    )


def _queues() -> Finding:
    order = recorded()["queue_order"]
    sooner = all(
        ran.index("process.nextTick") < ran.index("setImmediate") for ran in order.values()
    )
    return Finding(
        verdict(sooner),
        f"{_on_node()}, from a read’s callback: {', '.join(order['callback'])}. "
        "A browser has neither function.",
    )


def _recorded(
    source: str, text: str, judge: Callable[[], Finding], rule: str = RATIO_RULE
) -> Claim:
    """A claim that no browser can test."""
    return Claim(source, text, "callbacks", lambda _: judge(), rule, recorded=True)


def _ratio_claim(text: str, order: str, style: str, claimed: float) -> Claim:
    return Claim(
        "article",
        text.format(claimed),
        "callbacks",
        partial(_gap, order, style, claimed),
        RATIO_RULE,
        recorded=True,
    )


CLAIMS = [
    _recorded(
        "talk",
        "process.nextTick runs in this tick, setImmediate in the next.",
        _queues,
        "Holds if nextTick always comes before setImmediate.",
    ),
    _ratio_claim(
        "In parallel, callbacks are {} times faster than await (the title).",
        "parallel",
        "await",
        figures.ARTICLE_AWAIT,
    ),
    _ratio_claim(
        "In parallel, callbacks are {} times faster than await (the text).",
        "parallel",
        "await",
        figures.ARTICLE_AWAIT_IN_TEXT,
    ),
    _ratio_claim(
        "In parallel, callbacks are {} times faster than promises.",
        "parallel",
        "promise",
        figures.ARTICLE_PROMISE,
    ),
    _ratio_claim(
        "In sequence, callbacks are {} times faster than await.",
        "sequential",
        "await",
        figures.ARTICLE_SEQUENTIAL,
    ),
    Claim(
        "article",
        "The gap is the cost of promises and await themselves.",
        "callbacks",
        _cause,
        "Holds if nine tenths of the gap stay over the same read. With a caveat if half does.",
        recorded=True,
    ),
    Claim(
        "article",
        "Await adds blocking.",
        "callbacks-await",
        _blocking,
        "Holds if no frame and no timer gets through during the awaits.",
    ),
    _recorded(
        "article", f"Go makes the 10,000 reads in {figures.ARTICLE_GO_MS} ms.", _go_time, TIME_RULE
    ),
    _recorded(
        "article",
        f"Go is {figures.ARTICLE_GO_CALLBACK} times faster than sequential callbacks.",
        partial(_go_gap, "callback", figures.ARTICLE_GO_CALLBACK),
    ),
    _recorded(
        "article",
        f"Go is {figures.ARTICLE_GO_AWAIT} times faster than sequential await.",
        partial(_go_gap, "await", figures.ARTICLE_GO_AWAIT),
    ),
    Claim(
        "article",
        f"Callbacks are {figures.ARTICLE_WITHDRAWN} times faster (withdrawn by its author).",
        "callbacks-mistakes",
        _withdrawn,
        RATIO_RULE,
        recorded=True,
    ),
    _recorded(
        "article",
        "The thread pool’s size and the cores may matter (left open).",
        _pool,
        "Holds if the slowest size clearly takes a tenth longer than the fastest.",
    ),
    Claim(
        "article",
        "Its “promises, sequential” reads one file after another.",
        explanation="Its code starts all the reads at once, so that row is a parallel one. Here "
        "the most reads in flight is measured, and a sequential variant fails above 1.",
    ),
    Claim(
        "article",
        "Each read is checked against “Hello, world”.",
        explanation="Its echo adds a newline that its checks do not expect. Here the file has "
        "none, and one read with other content fails its variant.",
    ),
]
