"""A tool for large CSV files that never blocks its page: the rows live in a worker."""

from collections.abc import Callable
from typing import Any

import controls
import sheet
import state
from microtick import Computed, Readable, Resource, View, boundary, html, listen, mount
from microtick.router import location, routes
from table import table


def all_rows() -> View | None:
    if (opened := state.opened.value) is None:
        return None
    return html(t"<p><a href={opened.address('/')}>All rows of {opened.name}</a></p>")


def detail(number: Readable[int]) -> View:
    cells = Resource(lambda n, _: state.worker.run(sheet.row, n), number, state.opened)

    def fields() -> object:
        if (opened := state.opened.value) is None or cells.loading:
            return None
        if cells.value is None:
            return html(t"<p>{opened.name} has only {opened.total:,} rows.</p>")
        pairs = zip(opened.header, cells.value, strict=True)
        items = [html(t"<dt>{name}</dt><dd>{cell}</dd>") for name, cell in pairs]
        return html(t"<p>In {opened.name}</p><dl>{items}</dl>")

    return html(t"<h1>Row {number}</h1>{fields}{all_rows}")


def missing() -> View:
    return html(t"<h1>No such page</h1>{all_rows}")


def other_file() -> View:
    """The open file must not stand in for the one that the address names."""
    if name := location.value.query.get("file"):
        return html(t"<h1>{name} is not open</h1><p>Open it above to see this page.</p>{all_rows}")
    return html(t"<h1>The example is no longer open</h1><p>Reload to see it.</p>{all_rows}")


def failed(error: Exception, retry: Callable[[], None]) -> View:
    return html(t'<p role="alert">{error} <button onclick={retry}>Try again</button></p>')


def choose(files: Any) -> None:
    if (chosen := files.item(0)) is not None:
        state.open_file(chosen.name, chosen)


def pick(event: Any) -> None:
    choose(event.target.files)
    event.target.value = ""  # or choosing the same file again would be no change


def drop(event: Any) -> None:
    event.preventDefault()
    choose(event.dataTransfer.files)


def progress() -> str | None:
    if state.opened.loading and state.file.value is not None:
        return f"Reading: {state.rows_read.value:,} rows"
    return None


def app() -> View:
    listen("window", "dragover", lambda event: event.preventDefault())
    listen("window", "drop", drop)
    is_open = Computed(lambda: not state.opened.value or state.opened.value.is_of_the_address())

    def page() -> object:
        if not is_open.value:
            return other_file()
        return routes({"/": table, "/rows/{number:int}": detail}, missing=missing)

    return html(t"""
        <header class="tools">
            <input id="file" type="file" accept=".csv,.tsv,.txt" aria-label="CSV file"
                onchange={pick}>
            {controls.reading()}
            <button id="sample" onclick={state.open_sample}>Try 100,000 made-up rows</button>
            <span role="status">{progress}</span>
            <span role="alert">{(lambda: state.opened.error or state.result.error)}</span>
        </header>
        <main>{boundary(lambda: html(t"{page}"), failed)}</main>""")


mount("#app", app)
# The first rows cost the most to draw, while the browser still compiles Python itself. So the app
# starts with an example's, and a visitor's first action finds all of it warm.
await state.opened  # type: ignore[top-level-await]  # noqa: F704
await state.result  # type: ignore[top-level-await]  # noqa: F704
