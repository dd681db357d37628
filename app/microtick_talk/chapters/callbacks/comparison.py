"""Views of the three styles side by side: as the article ran them, and under the controls."""

from dataclasses import replace

from microtick import View, html
from microtick.timing.verdicts import LEAST_DIFFERENCE
from microtick_bench.reads.rules import STYLES, Row

from ...measuring.comparisons import FEWEST_SAMPLES, as_long, is_resolved, time_of
from ...measuring.experiments import Result
from ...measuring.numbers import count, multiple, times
from ...widgets import Bar, bars, table
from . import ratios
from .ratios import LANGUAGE_NAMES, STYLE_NAMES, Rows

COLOURS = {"callback": "task", "promise": "microtask", "await": "microtask"}


def bar(label: str, rows: Rows, style: str, colour: str) -> Bar:
    row = rows[style]
    if row["status"] != "ok":
        return Bar(label, 0, "none", row["note"], row["status"])
    return Bar(label, rows.times(style), colour)


def _gap(rows: Rows, prefix: str = "") -> str:
    slow, fast = f"{prefix}await", f"{prefix}callback"
    return "a variant failed" if rows.failure(slow, fast) else as_long(rows.ratio(slow, fast))


def _headline(gap: str) -> View:
    return html(t'<p class="verdict">With await: <b>{gap}</b></p>')


def _conclusion(rows: Rows, for_callbacks: str, for_await: str) -> View | str:
    """Of the three bars, in one line."""
    if failure := rows.failure("callback", "await", "same-read-await"):
        return f"A variant failed: {failure}"
    whole, same = (rows.ratio(style, "callback") for style in ("await", "same-read-await"))
    if min(whole.samples, same.samples) < FEWEST_SAMPLES:
        return "This machine had time for too few samples. Run it again: that run will take longer."
    if not whole.is_clear or whole.ratio < LEAST_DIFFERENCE:
        return html(
            t"Here <b>await was not clearly slower</b> than callbacks, even with {for_await}."
        )
    gone = (whole.ratio - same.ratio) / (whole.ratio - 1)
    if gone < 0.5:
        return html(
            t"Here <b>most of the gap stays</b> when await reads through {for_callbacks} too."
        )
    return html(t"<b>Most of the gap belongs to {for_await}</b>, and not to await.")


def with_and_without_the_module(rows: Rows, for_callbacks: str, for_await: str) -> View:
    """Callbacks, await with another way to read, and await with the callbacks' own way."""

    def awaited(way: str, style: str) -> Bar:
        found = bar(f"await, {way}", rows, style, "microtask")
        if rows.failure(style, "callback"):
            return found
        return replace(
            found, note=f"Against the first bar: {as_long(rows.ratio(style, 'callback'))}."
        )

    chosen = [
        bar(f"Callbacks, {for_callbacks}", rows, "callback", "task"),
        awaited(for_await, "await"),
        awaited(for_callbacks, "same-read-await"),
    ]
    caption = f"The time to read a small file {count(rows['callback']['reads'], 'time')}"
    return html(t"""
        <p class="verdict">{_conclusion(rows, for_callbacks, for_await)}</p>
        {bars(caption, chosen, ratios.resolution(rows.run))}""")


def three_styles(rows: Rows) -> View:
    most = max(rows[style]["max_in_flight"] or 0 for style in STYLES)
    caption = f"{count(rows['callback']['reads'], 'read')}, {most:,} at a time"
    chart = bars(
        caption,
        [bar(STYLE_NAMES[s], rows, s, COLOURS[s]) for s in STYLES],
        ratios.resolution(rows.run),
    )
    return html(t"{_headline(_gap(rows))}{chart}")


def article(order: str) -> View:
    if order == "parallel":
        quoted = {"promise": ratios.ARTICLE_PROMISE, "await": ratios.ARTICLE_AWAIT}
        note = f"Its text gives {ratios.ARTICLE_AWAIT_IN_TEXT} times for the same comparison."
    else:
        quoted = {"await": ratios.ARTICLE_SEQUENTIAL}
        note = "Its promises are left out here, since that variant started all reads at once."
    chart = bars(
        "10,000 reads, relative to callbacks",
        [
            Bar(STYLE_NAMES[style], size, "quoted", text=times(size))
            for style, size in ({"callback": 1.0} | quoted).items()
        ],
        step=0,
    )
    return html(t"""
        {_headline(f"{multiple(quoted['await'])} as long")}{chart}
        <p class="fine">Quoted from the article: {ratios.ARTICLE_SETUP}. <span
            class="page-only">{note}</span></p>""")


def _per_read(rows: Rows, style: str) -> str:
    if rows.failure(style):
        return str(rows[style]["status"])
    if not is_resolved(rows[style]["median_ms"], ratios.resolution(rows.run)):
        return "too short"
    taken = rows.microseconds(style)
    return (
        f"{taken:,.0f} µs"
        if taken >= 10
        else f"{taken:.1f} µs"
        if taken >= 1
        else f"{taken:.2f} µs"
    )


def _reading(rows: Rows) -> str:
    """What the controls say about the gap, whichever way they came out."""
    if failure := rows.failure("await", "callback", "same-read-await", "same-read-callback"):
        return f"A variant failed: {failure}"
    whole = rows.ratio("await", "callback")
    same = rows.ratio("same-read-await", "same-read-callback")
    if whole.is_bound or same.is_bound or same.samples < FEWEST_SAMPLES:
        return "These samples cannot tell whether there is a gap to explain."
    if whole.high < 1 / 1.1:
        return "Here await is the faster one. The function that reads can favour either style."
    if whole.ratio < 1.1 or whole.low <= 1:
        return "There is no clear gap to explain here."
    gone = min(1, (whole.ratio - same.ratio) / (whole.ratio - 1))
    if gone < 0.1:
        return "The gap remains with the same way to read, so it is the style’s own cost."
    return f"With the same way to read, {gone:.0%} of the gap goes. It was not due to await."


def controls(rows: Rows) -> View:
    """The time for each read, so that controls of a smaller size line up with the rest."""
    kinds = {
        "Each in its own way": "",
        "All in the same way": "same-read-",
        "No read at all": "no-io-",
    }
    lines = [
        [name, *(_per_read(rows, prefix + s) for s in STYLES), html(t"<b>{_gap(rows, prefix)}</b>")]
        for name, prefix in kinds.items()
    ]
    if rows.language == "python":
        lines.insert(
            2, ["The same, with asyncio", "–", "–", _per_read(rows, "same-read-asyncio"), "–"]
        )
    caption = "The time for one read, in microseconds (µs)"
    heads = ["How the styles read", *STYLE_NAMES.values(), "Await against callbacks"]
    return html(t"""
        {table(caption, heads, lines)}
        <p class="reading">{_reading(rows)}</p>""")


def every_variant(caption: str, run: Result) -> View:
    def line(row: Row) -> list[object]:
        name = f"{LANGUAGE_NAMES[row['language']]}, {row['order']}, {row['style']}"
        if row["status"] != "ok":
            return [name, f"{row['reads']:,}", "", f"{row['status']}: {row['note']}", ""]
        sizes = (f"{row[key]:,}" for key in ("reads", "max_in_flight"))
        return [
            name,
            *sizes,
            time_of(row["median_ms"], ratios.resolution(run)),
            len(row["samples_ms"]),
        ]

    head = ["Variant", "Reads", "Most at once", "Median", "Samples"]
    return table(caption, head, map(line, run["variants"]))
