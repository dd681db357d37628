"""1,000 stocks under a stream of trades. Run it with `microtick serve examples/dashboard`."""

import operator

import feed
from details import details
from live import holdings_chart, sector_table, trade_log
from market import Market
from microtick import Computed, Effect, Signal, View, html, mount, router, throttled
from table import stock_table, trend

RATES = (10, 200, 1000, 5000)


def app() -> View:
    market = Market()
    stocks = market.stocks
    selected = Signal(stocks[0], equals=operator.is_)  # so that a second click changes nothing
    live = router.query_param("live", True)
    rate = router.query_param("rate", 200)

    @Effect
    def stream() -> None:
        if rate.value not in RATES:  # a visitor can write any number in the address
            rate.value = 200
        elif live.value:  # the connection belongs to this run of the effect, and ends with it
            feed.connect(stocks, rate.value, market.receive)

    # Each trade changes this sum of 1,000 prices. It is computed four times a second.
    worth = throttled(lambda: sum(s.shares.value * s.price.value for s in stocks), ms=250)
    at_open = Computed(lambda: sum(stock.shares.value * stock.open for stock in stocks))
    gain = Computed(lambda: worth.value - at_open.value)

    rates = [html(t"<option value={n}>{n:,} trades a second</option>") for n in RATES]
    return html(t"""
        <header>
            <h1>Market <small>Made-up stocks, live from Python</small></h1>
            <dl>
                <div><dt>Holdings</dt><dd id="worth">{worth:,.0f}</dd></div>
                <div><dt>Today</dt><dd class={(lambda: trend(gain.value))}>{gain:+,.0f}</dd></div>
            </dl>
            <select aria-label="Rate" bind:value={rate}>{rates}</select>
            <label><input type="checkbox" bind:checked={live}> Live</label>
        </header>
        <div class="panels">
            {holdings_chart(worth)}{sector_table(stocks)}{trade_log(market.trades)}
        </div>
        <main>{stock_table(stocks, selected)}{details(selected)}</main>""")


mount("#app", app)
