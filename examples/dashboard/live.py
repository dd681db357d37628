"""The three panels that follow the stream: a chart, a table from `display`, and a log."""

import time
from collections import deque
from collections.abc import Sequence

from chart import line
from market import SECTORS, Stock, Trade
from microtick import Computed, Effect, Readable, Signal, View, display, html, throttled, windowed
from tabulate import tabulate


def holdings_chart(worth: Readable[float]) -> View:
    recent: Signal[deque[float]] = Signal(deque([worth.peek()], maxlen=120))

    @Effect
    def add_point() -> None:
        with recent.mutate() as points:
            points.append(worth.value)

    return html(t"""
        <section class="card" id="holdings">
            <h2>Holdings</h2>
            {line(recent)}
            <p>From {(lambda: min(recent.value)):,.0f} to {(lambda: max(recent.value)):,.0f}</p>
        </section>""")


def sector_table(stocks: list[Stock]) -> View:
    def summary(sector: str) -> tuple[str, float, float]:
        held = [stock for stock in stocks if stock.sector.value == sector]
        now = sum(stock.shares.value * stock.price.value for stock in held)
        at_open = sum(stock.shares.value * stock.open for stock in held)
        return sector, now, now / at_open - 1 if at_open else 0

    def table() -> object:
        """What tabulate returns has `_repr_html_`, as a DataFrame does."""
        headers, formats = ("Sector", "Worth", "Today"), ("", ",.0f", "+.2%")
        return tabulate(map(summary, SECTORS), headers, tablefmt="html", floatfmt=formats)

    # It reads every price, so it runs once a second and not once a trade.
    return html(
        t'<section class="card" id="sectors">{display(throttled(table, ms=1000))}</section>'
    )


def trade_log(trades: Readable[Sequence[Trade]]) -> View:
    def row(item: Readable[Trade]) -> View:
        trade = item.value
        clock = time.strftime("%H:%M:%S", time.localtime(trade.time))
        return html(t"""
            <li data-time={trade.time}>
                <span>{clock}</span> <b>{trade.symbol}</b> <span>{trade.price:,.2f}</span>
            </li>""")

    shown = throttled(trades)  # once a frame, however many tasks have added to it
    count = Computed(lambda: shown.value[-1].number if shown.value else 0)
    rows = windowed(shown, row, key=lambda trade: trade.number, row_height=24, follow=True)
    return html(t"""
        <section class="card" id="log">
            <h2>Trades <output>{count:,}</output></h2>
            <ol tabindex="0" aria-label="Trades, the newest last">{rows}</ol>
        </section>""")
