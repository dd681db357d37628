"""The article's claims. They are about Node, so most are judged on the recorded run, and say so."""

from collections.abc import Callable
from functools import partial

from ...measuring.comparisons import as_long, so_long
from ...measuring.experiments import Result
from ...measuring.numbers import count, duration
from ...measuring.verdicts import (
    CAVEAT,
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
from . import ratios
from .ratios import Rows, go_ratio, recorded

_BY_READING = "We checked this by reading the article’s code."


def _on_node() -> str:
    return f"Recorded on Node {recorded()['environment']['node']}"


def _here(result: Result, order: str, slow: str, fast: str) -> str:
    def one(language: str) -> str:
        rows = Rows(result, language, order)
        failure = rows.failure(slow, fast)
        found = f"no figure ({failure})" if failure else as_long(rows.ratio(slow, fast))
        return f"{found} in {ratios.LANGUAGE_NAMES[language]}"

    return f"With a browser’s file functions: {one('javascript')}, and {one('python')}."


def _gap(order: str, style: str, claimed: float, result: Result) -> Finding:
    measured = Rows(recorded(), order=order).ratio(style, "callback")
    return Finding(
        verdict_on_ratio(measured, claimed),
        f"{_on_node()}: {as_long(measured)}. {_here(result, order, style, 'callback')}",
    )


def _cause(result: Result) -> Finding:
    node = Rows(recorded())
    whole = node.ratio("await", "callback").ratio
    left = node.ratio("same-read-await", "same-read-callback")
    # The share of the gap that the style keeps, with the least and the most that the samples allow.
    least, share, most = (
        (ratio - 1) / (whole - 1) if whole > 1.1 else 0
        for ratio in (left.low, left.ratio, left.high)
    )
    return Finding(
        NOISY if least <= 0.5 < most else verdict(share > 0.5, caveat=share < 0.9),
        f"{_on_node()}: await took {so_long(whole)}, and {so_long(left.ratio)} when both styles "
        f"read through fs. {_here(result, 'parallel', 'same-read-await', 'same-read-callback')}",
    )


def _go_time() -> Finding:
    go = Rows(recorded(), "go", "sequential")["plain-loop"]
    ms = go["median_ms"] * 10_000 / go["reads"]
    scaled = "" if go["reads"] == 10_000 else f", scaled from {count(go['reads'], 'read')}"
    return Finding(
        verdict_on_time(ms, ratios.ARTICLE_GO_MS),
        f"Recorded with Go {recorded()['environment']['go']}: {duration(ms)}{scaled}.",
    )


def _go_gap(style: str, claimed: float) -> Finding:
    measured = go_ratio(style)
    return Finding(
        verdict_on_ratio(measured, claimed),
        f"{_on_node()}, against Go: {as_long(measured)}. But Go’s loop blocks, and Node’s own "
        f"blocking read, readFileSync, took {so_long(go_ratio('readFileSync').ratio)}.",
    )


def _withdrawn(result: Result) -> Finding:
    node = ratios.withdrawn_ratios(recorded()["mistakes"], ratios.resolution(recorded()))
    here = ratios.withdrawn_ratios(result, ratios.resolution(result))
    return Finding(
        verdict_on_ratio(node[-1], ratios.ARTICLE_WITHDRAWN),
        f"{_on_node()}: {node[0]} with both mistakes made on purpose, and "
        f"{node[-1]} without them. In a browser: {here[0]} with them, and "
        f"{here[-1]} without.",
    )


def _blocking(result: Result) -> Finding:
    awaited, blocked = result["await"], result["blocking"]
    alive = awaited["timers"] or awaited["frames_ms"]
    return Finding(
        FAILS if alive else NOISY if awaited["ms"] < 100 else HOLDS,
        f"During {duration(awaited['ms'])} of awaited reads, the page had "
        f"{count(len(awaited['frames_ms']), 'frame')} and "
        f"{count(awaited['timers'], 'timer tick')}. "
        f"During a while loop, it had {count(len(blocked['frames_ms']), 'frame')}.",
    )


def _pool() -> Finding:
    node = Rows(recorded())
    styles = {size: f"pool-{size}-callback" for size in ratios.pool_sizes()}
    ranked = sorted(styles.values(), key=node.microseconds)
    apart = node.ratio(ranked[-1], ranked[0])
    each = ", ".join(
        f"{duration(node[s]['median_ms'])} with {count(n, 'thread')}" for n, s in styles.items()
    )
    pinned = [row for row in recorded()["variants"] if row["style"] == "one-core-callback"]
    one_core = f". On one core they took {duration(pinned[0]['median_ms'])}" if pinned else ""
    return Finding(
        FAILS if apart.high < 1.1 else HOLDS if apart.low > 1 and apart.ratio >= 1.1 else NOISY,
        f"{_on_node()}: callbacks took {each}{one_core}.",
    )


def _queues() -> Finding:
    order = recorded()["queue_order"]
    sooner = all(
        ran.index("process.nextTick") < ran.index("setImmediate") for ran in order.values()
    )
    return Finding(
        verdict(sooner),
        f"{_on_node()}: the order was {', '.join(order['callback'])}. "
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
        ratios.ARTICLE_AWAIT,
    ),
    _ratio_claim(
        "In parallel, callbacks are {} times faster than await (the text).",
        "parallel",
        "await",
        ratios.ARTICLE_AWAIT_IN_TEXT,
    ),
    _ratio_claim(
        "In parallel, callbacks are {} times faster than promises.",
        "parallel",
        "promise",
        ratios.ARTICLE_PROMISE,
    ),
    _ratio_claim(
        "In sequence, callbacks are {} times faster than await.",
        "sequential",
        "await",
        ratios.ARTICLE_SEQUENTIAL,
    ),
    Claim(
        "article",
        "Callbacks win because promises and await are themselves slow.",
        "callbacks",
        _cause,
        "Holds if nine tenths of the gap remain when both styles read through fs. Holds with a "
        "caveat if half of it remains.",
        recorded=True,
    ),
    Claim(
        "article",
        "Using await blocks other code.",
        "callbacks-await",
        _blocking,
        "Holds if no frame and no timer gets through during the awaits.",
    ),
    _recorded(
        "article", f"Go makes the 10,000 reads in {ratios.ARTICLE_GO_MS} ms.", _go_time, TIME_RULE
    ),
    _recorded(
        "article",
        f"Go is {ratios.ARTICLE_GO_CALLBACK} times faster than sequential callbacks.",
        partial(_go_gap, "callback", ratios.ARTICLE_GO_CALLBACK),
    ),
    _recorded(
        "article",
        f"Go is {ratios.ARTICLE_GO_AWAIT} times faster than sequential await.",
        partial(_go_gap, "await", ratios.ARTICLE_GO_AWAIT),
    ),
    Claim(
        "article",
        f"Callbacks are {ratios.ARTICLE_WITHDRAWN} times faster (withdrawn by its author).",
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
        "Its variant “promises, sequential” reads one file after another.",
        rule=_BY_READING,
        by_reading=FAILS,
        explanation="It does not: that variant starts all the reads at once. Our version counts "
        "the reads under way, and fails if there is ever more than one.",
    ),
    Claim(
        "article",
        "Each read is checked against “Hello, world”.",
        rule=_BY_READING,
        by_reading=CAVEAT,
        explanation="The article’s file also ends in a newline, which its checks do not "
        "expect. Our file has no newline, and one wrong read fails the run.",
    ),
]
