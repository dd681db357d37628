"""The table: a filter, a sort order, and a keyed list of what they leave."""

from collections.abc import Callable
from typing import Any

from market import Stock
from microtick import Computed, Readable, Signal, View, each, html

COLUMNS: dict[str, Callable[[Stock], Any]] = {
    "Symbol": lambda stock: stock.symbol,
    "Name": lambda stock: stock.name.value.casefold(),
    "Sector": lambda stock: stock.sector.value,
    "Rating": lambda stock: stock.rating.value,
    "Shares": lambda stock: stock.shares.value,
    "Price": lambda stock: stock.price.value,
    "Change": lambda stock: stock.change.value,
}


def stock_table(stocks: list[Stock], selected: Signal[Stock]) -> View:
    query = Signal("")
    column = Signal("Symbol")
    descending = Signal(False)

    @Computed
    def matching() -> list[Stock]:
        words = query.value.casefold().split()
        return [stock for stock in stocks if all(word in searched(stock) for word in words)]

    # It depends on what the key reads, so a tick sorts again only under Price and Change.
    @Computed
    def ordered() -> list[Stock]:
        return sorted(matching.value, key=COLUMNS[column.value], reverse=descending.value)

    def heading(title: str) -> View:
        def sort() -> None:
            descending.value = column.value == title and not descending.value
            column.value = title

        def direction() -> str | None:
            if column.value != title:
                return None
            return "descending" if descending.value else "ascending"

        return html(t"<th aria-sort={direction}><button onclick={sort}>{title}</button></th>")

    def row(item: Readable[Stock]) -> View:
        stock = item.value  # each stock is its own key, so a row's item never changes

        def select() -> None:
            selected.value = stock

        return html(t"""
            <tr aria-current={(lambda: selected.value is stock)} onclick={select}>
                <td><button>{stock.symbol}</button></td>
                <td>{stock.name}</td>
                <td>{stock.sector}</td>
                <td>{stock.rating}</td>
                <td>{stock.shares:,}</td>
                <td>{stock.price:,.2f}</td>
                <td class={(lambda: trend(stock.change.value))}>{stock.change:+.2%}</td>
            </tr>""")

    return html(t"""
        <section class="card stocks">
            <div class="toolbar">
                <input type="search" aria-label="Filter" bind:value={query}
                       placeholder="Filter by symbol, name or sector">
                <output>{(lambda: len(matching.value)):,} of {len(stocks):,}</output>
            </div>
            <div class="scroller">
                <table>
                    <thead><tr>{[heading(title) for title in COLUMNS]}</tr></thead>
                    <tbody>{each(ordered, row)}</tbody>
                </table>
                <p hidden={(lambda: bool(matching.value))}>Nothing matches “{query}”.</p>
            </div>
        </section>""")


def searched(stock: Stock) -> str:
    return f"{stock.symbol} {stock.name.value} {stock.sector.value}".casefold()


def trend(change: float) -> str:
    return "up" if change >= 0 else "down"
