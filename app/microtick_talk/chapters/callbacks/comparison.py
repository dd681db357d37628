"""Views of the three styles side by side: as the article ran them, and under the controls."""

from microtick import View, html
from microtick_bench.reads.rules import STYLES, Row

from ...experiments import Result
from ...measured import FEWEST_SAMPLES, is_resolved, time_of
from ...numbers import count, times
from ...widgets import Bar, bars, table
from . import figures
from .figures import LANGUAGE_NAMES, STYLE_NAMES, Rows

COLOURS = {"callback": "task", "promise": "microtask", "await": "microtask"}


def bar(label: str, rows: Rows, style: str, colour: str) -> Bar:
    row = rows[style]
    if row["status"] != "ok":
        return Bar(label, 0, "none", row["note"], row["status"])
    return Bar(label, rows.times(style), colour, step=figures.resolution(rows.run))


def _gap(rows: Rows, prefix: str = "") -> str:
    slow, fast = f"{prefix}await", f"{prefix}callback"
    return "–" if rows.failure(slow, fast) else figures.said(rows.ratio(slow, fast))


def _headline(gap: str) -> View:
    if gap == figures.UNCLEAR:
        return html(t'<p class="verdict empty">These samples cannot tell.</p>')
    return html(t'<p class="verdict"><b>{gap}</b> as long with await</p>')


def three_styles(rows: Rows) -> View:
    most = max(rows[style]["max_in_flight"] or 0 for style in STYLES)
    caption = f"{count(rows['callback']['reads'], 'read')}, {most:,} at once"
    chart = bars(caption, [bar(STYLE_NAMES[s], rows, s, COLOURS[s]) for s in STYLES])
    return html(t"{_headline(_gap(rows))}{chart}")


def article(order: str) -> View:
    if order == "parallel":
        quoted = {"promise": figures.ARTICLE_PROMISE, "await": figures.ARTICLE_AWAIT}
        note = f"Its title says {figures.ARTICLE_AWAIT}, its text {figures.ARTICLE_AWAIT_IN_TEXT}."
    else:
        quoted = {"await": figures.ARTICLE_SEQUENTIAL}
        note = "Its sequential promises start all at once, so they are left out."
    chart = bars(
        "10,000 reads, relative to callbacks",
        [
            Bar(STYLE_NAMES[style], size, "quoted", text=times(size))
            for style, size in ({"callback": 1.0} | quoted).items()
        ],
    )
    return html(t"""
        {_headline(times(quoted["await"]))}{chart}
        <p class="fine">Quoted: {figures.ARTICLE_SETUP}. <span
            class="page-only">{note}</span></p>""")


def _per_read(rows: Rows, style: str) -> str:
    if rows.failure(style):
        return str(rows[style]["status"])
    if not is_resolved(rows[style]["median_ms"], figures.resolution(rows.run)):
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
        return "Await is the faster here: the API behind a style can favour either side."
    if whole.ratio < 1.1 or whole.low <= 1:
        return "There is no clear gap to explain here."
    gone = min(1, (whole.ratio - same.ratio) / (whole.ratio - 1))
    if gone < 0.1:
        return "The gap stays with one API, so here it is the cost of the style itself."
    return f"With one API, {gone:.0%} of the gap goes. That part is the API’s, not await’s."


def controls(rows: Rows, apis: str) -> View:
    """The time for each read, so that controls of a smaller size line up with the rest."""
    kinds = {apis: "", "One API for all": "same-read-", "No read at all": "no-io-"}
    lines = [
        [name, *(_per_read(rows, prefix + s) for s in STYLES), html(t"<b>{_gap(rows, prefix)}</b>")]
        for name, prefix in kinds.items()
    ]
    if rows.language == "python":
        lines.insert(2, ["…under asyncio", "", "", _per_read(rows, "same-read-asyncio"), ""])
    caption = f"Time for each read, of {rows['no-io-await']['reads']:,} or more"
    return html(t"""
        {table(caption, ["Reading with", *STYLE_NAMES.values(), "Await ÷ callbacks"], lines)}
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
            time_of(row["median_ms"], figures.resolution(run)),
            len(row["samples_ms"]),
        ]

    head = ["Variant", "Reads", "Most in flight", "Median", "Samples"]
    return table(caption, head, map(line, run["variants"]))
