"""The route /: the filter and the table."""

from functools import partial

import state
from microtick import Computed, Readable, View, html, windowed

_ROW_HEIGHT = 32  # as in style.css


def _heading(name: str) -> View:
    def direction() -> str | None:
        if state.sort_by.value != name:
            return None
        return "descending" if state.descending.value else "ascending"

    return html(t"""
        <th scope="col" aria-sort={direction}>
            <button onclick={partial(state.sort, name)}>{name}</button></th>""")


def _row(width: int, position: Readable[int]) -> View:
    @Computed
    def row() -> tuple[int | None, list[str]]:
        shown = state.result.value
        found = shown.row(position.value) if shown else None
        return found if found and len(found[1]) == width else (None, [""] * width)

    def number() -> int | None:
        return row.value[0]

    def cell(at: int) -> str:
        return row.value[1][at]

    cells = [html(t"<td>{partial(cell, at)}</td>") for at in range(width)]
    return html(t'<tr><th scope="row"><a href="#/rows/{number}">{number}</a></th>{cells}</tr>')


def _summary() -> str:
    if (shown := state.result.value) is None:
        return ""
    if state.result.loading:
        return "Searching"
    order = f", sorted as {shown.found.sorted_as}" if shown.found.sorted_as else ""
    return f"{shown.found.total:,} of {shown.opened.total:,} rows{order}"


def _table(opened: state.Opened) -> View:
    @Computed
    def total() -> int:
        shown = state.result.value  # which is of the last file, until this one has been searched
        return shown.found.total if shown and shown.opened is opened else 0

    row = partial(_row, len(opened.header))
    return html(t"""
        <h1>{opened.name}</h1>
        <div class="tools">
            <input id="filter" type="search" aria-label="Filter" placeholder="Filter"
                bind:value={state.words}>
            <span id="summary" role="status">{_summary}</span>
            <button id="download" onclick={state.save}>Download these rows</button>
        </div>
        <table aria-busy={(lambda: state.result.loading)} style="--columns: {len(opened.header)}">
            <thead><tr><th scope="col">Row</th>{list(map(_heading, opened.header))}</tr></thead>
            <tbody>{windowed(lambda: range(total.value), row, row_height=_ROW_HEIGHT)}</tbody>
        </table>""")


def table() -> View:
    def content() -> View:
        if (opened := state.opened.value) is not None:
            return _table(opened)
        return html(t"<h1>Open a CSV file</h1>")

    return html(t"{content}")
