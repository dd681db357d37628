"""The report of a run: as lines for the terminal, as Markdown, or as one HTML file."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from textwrap import indent

from ...timing.verdicts import NOISY
from ..explaining.differences import change as percentage
from ..explaining.differences import number
from ..explaining.failure_text import Timeline
from ..judging.baseline import GROUPS, Change
from ..judging.counts import BETTER, WORSE, Row

_HEAD = ("Figure", "Baseline", "Now", "Change", "Verdict")
_TITLE = "Timing report"


def _number(row: Row, value: float | None) -> str:
    return "" if value is None else f"{value:,.1f}" if "ms" in row.figure else number(value)


def _cells(row: Row) -> list[str]:
    verdict = row.verdict or "not judged" * (None not in (row.before, row.after))
    before, after = _number(row, row.before), _number(row, row.after)
    return [row.figure, before, after, percentage(row.before, row.after), verdict]


def _remarks(change: Change) -> list[str]:
    return [*change.limits, *change.doubts, *change.notes]


def _tally(changes: list[Change]) -> str:
    counts = Counter(change.group for change in changes)
    return ", ".join(f"{counts[group]} {group}" for group in GROUPS)


def lines(changes: list[Change]) -> Iterator[str]:
    for change in changes:
        if change.group in (WORSE, NOISY, BETTER):
            changed = [row for row in change.rows if row.verdict in (WORSE, BETTER, NOISY)]
            yield f"{change.group}: {change.title}"
            yield from ("  {} was {}, and is now {}".format(*_cells(row)) for row in changed)
            yield from (f"  {line}" for line in (*change.doubts, *change.differences) if line)
    yield from dict.fromkeys(limit for change in changes for limit in change.limits)
    yield f"Against the baseline: {_tally(changes)}."


def markdown(changes: list[Change]) -> str:
    def text(words: str) -> str:
        return re.sub(
            r"[\\`*<>\[\]|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(words.split())
        )

    parts = [f"# {_TITLE}", f"{_tally(changes)}."]
    for group, members in groupby(changes, lambda change: change.group):
        parts.append(f"## {group.capitalize()}")
        for change in members:
            rows = [_HEAD, ("---", "--:", "--:", "--:", "---"), *map(_cells, change.rows)]
            table = "\n".join(f"| {' | '.join(map(text, row))} |" for row in rows)
            parts += [
                f"### {text(change.title)}",
                *[table] * bool(change.rows),
                *map(text, _remarks(change)),
            ]
            if change.explanation:
                parts += [indent("\n".join(change.explanation), "    ")]
    return "\n\n".join(parts) + "\n"


def _timeline(label: str, timeline: Timeline, longest_ms: float) -> str:
    def bar(start: float, end: float) -> str:
        left, width = (100 * ms / longest_ms for ms in (start, end - start))
        return (
            f'<i style="left: {left:.2f}%; width: {width:.2f}%" title="{end - start:.1f} ms"></i>'
        )

    lanes = "".join(
        f'<span>{escape(name)}</span><div class="{escape(name)}">'
        f"{''.join(bar(*span) for span in spans)}</div>"
        for name, spans in timeline["lanes"].items()
    )
    caption = f"{label}: {timeline['ms']:,.0f} ms by the wall clock"
    return f'<figure class="timeline"><figcaption>{caption}</figcaption>{lanes}</figure>'


def _section(change: Change) -> str:
    head = "".join(f"<th>{name}</th>" for name in _HEAD if change.rows)
    rows = "".join(
        f'<tr class="{row.verdict}"><td>{"<td>".join(map(escape, _cells(row)))}'
        for row in change.rows
    )
    timelines = {
        label: result["timeline"]
        for label, result in (("Baseline", change.old), ("Now", change.new))
        if result and "timeline" in result
    }
    longest_ms = max((timeline["ms"] for timeline in timelines.values()), default=1)
    drawn = "".join(_timeline(*each, longest_ms) for each in timelines.items())
    notes = "".join(f"<p>{escape(note)}</p>" for note in _remarks(change))
    explanation = escape("\n".join(change.explanation))
    return (
        f"<section><h3>{escape(change.title)}</h3><table><tr>{head}</tr>{rows}</table>"
        f"<div>{drawn}{notes}</div>{explanation and f'<pre>{explanation}</pre>'}</section>"
    )


def html(changes: list[Change]) -> str:
    style = Path(__file__).with_suffix(".css").read_text("utf-8")
    groups = "\n".join(
        f'<h2 class="{group}">{group.capitalize()}</h2>\n' + "\n".join(map(_section, members))
        for group, members in groupby(changes, lambda change: change.group)
    )
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width"><title>{_TITLE}</title>'
        f"<style>{style}</style><h1>{_TITLE}</h1><p>{_tally(changes)}.</p>\n{groups}\n"
    )
