"""A live table of 1,000 stocks. Run it with `microtick serve examples/dashboard`."""

import operator

from details import details
from market import make_stocks, tick
from microtick import Computed, Effect, Signal, View, html, loop, mount
from table import stock_table, trend

TICK_MS = 500


def app() -> View:
    stocks = make_stocks()
    selected = Signal(stocks[0], equals=operator.is_)  # so that a second click changes nothing
    live = Signal(True)

    worth = Computed(lambda: sum(stock.shares.value * stock.price.value for stock in stocks))
    at_open = Computed(lambda: sum(stock.shares.value * stock.open for stock in stocks))
    gain = Computed(lambda: worth.value - at_open.value)

    @Effect
    def ticking() -> None:
        if live.value:  # the timer belongs to this run of the effect, and ends with it
            loop.set_interval(lambda: tick(stocks), TICK_MS)

    return html(t"""
        <header>
            <h1>Market <small>Made-up stocks, live from Python</small></h1>
            <dl>
                <div><dt>Holdings</dt><dd id="worth">{worth:,.0f}</dd></div>
                <div><dt>Today</dt><dd class={(lambda: trend(gain.value))}>{gain:+,.0f}</dd></div>
            </dl>
            <label><input type="checkbox" bind:checked={live}> Live</label>
        </header>
        <main>{stock_table(stocks, selected)}{details(selected)}</main>""")


mount("#app", app)
