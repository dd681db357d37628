"""The table: a filter, a sort order, and the rows in view of what they leave."""

from collections.abc import Callable
from typing import Any

from market import Stock
from microtick import Computed, Readable, Signal, View, html, router, throttled, windowed


def stock_table(stocks: list[Stock], selected: Signal[Stock]) -> View:
    query = router.query_param("filter", "")
    column = router.query_param("sort", "Symbol")
    descending = router.query_param("descending", False)
    prices = throttled(lambda: {stock: stock.price.value for stock in stocks}, ms=1000)
    keys: dict[str, Callable[[Stock], Any]] = {
        "Symbol": lambda stock: stock.symbol,
        "Name": lambda stock: stock.name.value.casefold(),
        "Sector": lambda stock: stock.sector.value,
        "Rating": lambda stock: stock.rating.value,
        "Shares": lambda stock: stock.shares.value,
        "Price": lambda stock: prices.value[stock],
        "Change": lambda stock: prices.value[stock] / stock.open,
    }

    @Computed
    def matching() -> list[Stock]:
        words = query.value.casefold().split()
        return [stock for stock in stocks if all(word in searched(stock) for word in words)]

    # It depends on what the key reads, so only Price and Change sort again, once a second.
    @Computed
    def ordered() -> list[Stock]:
        key = keys.get(column.value, keys["Symbol"])  # an address may hold any text
        return sorted(matching.value, key=key, reverse=descending.value)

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
                    <thead><tr>{[heading(title) for title in keys]}</tr></thead>
                    <tbody>{windowed(ordered, row, row_height=36)}</tbody>
                </table>
                <p hidden={(lambda: bool(matching.value))}>Nothing matches “{query}”.</p>
            </div>
        </section>""")


def searched(stock: Stock) -> str:
    return f"{stock.symbol} {stock.name.value} {stock.sector.value}".casefold()


def trend(change: float) -> str:
    return "up" if change >= 0 else "down"
