"""The panel beside the table: a chart from a Resource, and a form."""

from typing import Any

from chart import line
from market import RATINGS, SECTORS, Stock, fetch_history, outage
from microtick import Computed, Readable, Resource, Signal, View, html


def history_chart(selected: Readable[Stock]) -> View:
    # Choosing another stock cancels the request under way. The old line stays until the new one.
    history: Resource[list[float]] = Resource(fetch_history, selected, initial=[])

    def caption() -> View | str:
        if history.loading:
            return "Loading…"
        if history.error:
            return html(t"""
                <span role="alert">{history.error}</span>
                <button onclick={history.reload}>Retry</button>""")
        return f"60 days: low {min(history.value):,.2f}, high {max(history.value):,.2f}"

    return html(t"""
        <figure aria-busy={(lambda: history.loading)}>
            {line(Computed(lambda: [] if history.error else history.value))}
            <figcaption>{caption}</figcaption>
        </figure>
        <label class="aside">
            <input type="checkbox" bind:checked={outage}> Make requests fail
        </label>""")


def edit_form(stock: Stock) -> View:
    # Drafts. peek() subscribes to nothing, so saving does not rebuild the form under the caret.
    name = Signal(stock.name.peek())
    sector = Signal(stock.sector.peek())
    rating = Signal(stock.rating.peek())
    shares: Signal[float | None] = Signal(stock.shares.peek())
    fields: list[tuple[Signal[Any], Signal[Any]]] = [
        (name, stock.name),
        (sector, stock.sector),
        (rating, stock.rating),
        (shares, stock.shares),
    ]
    unchanged = Computed(lambda: all(draft.value == saved.value for draft, saved in fields))

    @Computed
    def problem() -> str | None:
        if not name.value.strip():
            return "A stock needs a name."
        if not isinstance(shares.value, int) or not 0 <= shares.value <= 1_000_000:
            return "Shares: a whole number, 0 to 1,000,000."
        return None

    def save(event: Any) -> None:
        event.preventDefault()
        if problem.value is None:
            for draft, saved in fields:
                saved.value = draft.value

    def revert() -> None:
        for draft, saved in fields:
            draft.value = saved.value

    def choice(label: str) -> View:
        return html(t"""
            <label><input type="radio" name="rating" value={label} bind:group={rating}>
            {label}</label>""")

    options = [html(t"<option>{label}</option>") for label in SECTORS]
    return html(t"""
        <form class="card" onsubmit={save} novalidate>
            <label>Name <input name="name" autocomplete="off" bind:value={name}></label>
            <div class="pair">
                <label>Sector <select name="sector" bind:value={sector}>{options}</select></label>
                <label>Shares <input name="shares" type="number" bind:value={shares}></label>
            </div>
            <fieldset><legend>Rating</legend>{[choice(label) for label in RATINGS]}</fieldset>
            <p role="alert">{problem}</p>
            <div class="pair">
                <button type="submit" disabled={(lambda: unchanged.value or problem.value)}>
                    Save
                </button>
                <button type="button" disabled={unchanged} onclick={revert}>Revert</button>
            </div>
        </form>""")


def details(selected: Readable[Stock]) -> View:
    return html(t"""
        <aside>
            <section class="card">
                <h2>
                    <span>{(lambda: selected.value.name.value)}</span>
                    <span>{(lambda: selected.value.price.value):,.2f}</span>
                </h2>
                {history_chart(selected)}
            </section>
            {(lambda: edit_form(selected.value))}
        </aside>""")
