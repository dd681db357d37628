"""The route /: the filter and the table."""

from functools import partial

import controls
import state
from microtick import Computed, Readable, View, html, windowed

_ROW_HEIGHT = 32  # as in style.css
_SHOWN = 300  # characters of a cell. The row's own page has them all


def _heading(column: int, name: str) -> View:
    def direction() -> str | None:
        if (sort := state.sort.value) is None or sort.column != column:
            return None
        return "descending" if sort.descending else "ascending"

    return html(t"""
        <th scope="col" aria-sort={direction}>
            <button onclick={partial(state.sort_by, column)}
                title={name}>{name[:_SHOWN]}</button></th>""")


def _row(opened: state.Opened, position: Readable[int]) -> View:
    width = len(opened.header)

    @Computed
    def row() -> tuple[int | None, list[str]]:
        shown = state.result.value
        found = shown.row(position.value) if shown else None
        return found if found and len(found[1]) == width else (None, [""] * width)

    def number() -> int | None:
        return row.value[0]

    def address() -> str:
        return opened.address(f"/rows/{number()}")

    def cell(at: int) -> str:
        return row.value[1][at][:_SHOWN]

    cells = [html(t"<td>{partial(cell, at)}</td>") for at in range(width)]
    return html(t"""
        <tr><th scope="row"><a href={address}>{number}</a></th>{cells}</tr>""")


def _summary() -> str:
    if (shown := state.result.value) is None:
        return ""
    if state.result.loading:
        return "Searching"
    return f"{shown.found.total:,} of {shown.opened.total:,} rows"


def _escaped() -> str | None:
    if count := state.escaped.value:
        return f"Cells that got a ' in the download, so that no spreadsheet runs them: {count:,}"
    return None


def _table(opened: state.Opened) -> View:
    @Computed
    def total() -> int:
        shown = state.result.value  # which is of the last file, until this one has been searched
        return shown.found.total if shown and shown.opened is opened else 0

    row = partial(_row, opened)
    headings = [_heading(column, name) for column, name in enumerate(opened.header)]
    return html(t"""
        <h1>{opened.name}</h1>
        <ul id="odd">{[html(t"<li>{note}</li>") for note in opened.notes]}</ul>
        <div class="tools">
            <input id="filter" type="search" aria-label="Filter" placeholder="Filter"
                bind:value={state.words}>
            <span id="summary" role="status">{_summary}</span>
            {controls.sorting()}
            <label><input id="escape" type="checkbox" bind:checked={state.escape_formulas}>
                Escape formulas</label>
            <button id="download" onclick={state.save}>Download these rows</button>
        </div>
        <div id="escaped" role="status">{_escaped}</div>
        <table aria-busy={(lambda: state.result.loading)} style="--columns: {len(opened.header)}">
            <thead><tr><th scope="col">Row</th>{headings}</tr></thead>
            <tbody>{windowed(lambda: range(total.value), row, row_height=_ROW_HEIGHT)}</tbody>
        </table>""")


def table() -> View:
    def content() -> View:
        if (opened := state.opened.value) is not None:
            return _table(opened)
        return html(t"<h1>Open a CSV file</h1>")

    return html(t"{content}")
