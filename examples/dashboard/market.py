"""The data: made-up stocks, and a stand-in for a server. Nothing here knows about the page."""

import asyncio
import json
import random
from collections import deque
from itertools import count, product
from typing import NamedTuple

from microtick import Computed, Signal

SECTORS = ("Energy", "Finance", "Food", "Health", "Software", "Transport")
RATINGS = ("Buy", "Hold", "Sell")

_STARTS = ("Alt", "Bor", "Cal", "Dun", "Elm", "Fen", "Gal", "Hol", "Kir", "Lum")
_ENDS = ("aria", "bury", "den", "ex", "ford", "ica", "mont", "ora", "ton", "wick")
_KINDS = "Atlas Brothers Group Holdings Industries Labs Mills Partners Systems Works".split()

outage = Signal(False)


class Stock:
    """Each field that changes is a signal, so a trade rewrites two cells and rebuilds no row."""

    def __init__(self, symbol: str, name: str) -> None:
        dice = random.Random(symbol)
        self.symbol = symbol
        self.open = round(dice.uniform(10, 500), 2)
        self.name = Signal(name)
        self.sector = Signal(dice.choice(SECTORS))
        self.rating = Signal(dice.choice(RATINGS))
        self.shares = Signal(dice.randrange(0, 200, 5))
        self.price = Signal(round(self.open * dice.gauss(1, 0.015), 2))
        self.change = Computed(lambda: self.price.value / self.open - 1)


class Trade(NamedTuple):
    number: int
    time: float
    symbol: str
    price: float


class Market:
    def __init__(self) -> None:
        self.stocks = [
            Stock(f"{start[:2]}{end[0]}{kind[0]}".upper(), f"{start}{end} {kind}")
            for start, end, kind in product(_STARTS, _ENDS, _KINDS)
        ]
        self.trades: Signal[deque[Trade]] = Signal(deque(maxlen=10_000))
        self._by_symbol = {stock.symbol: stock for stock in self.stocks}
        self._numbers = count(1)

    def receive(self, message: str) -> None:
        """It only writes. Whatever is costly to show follows through `throttled`."""
        trade = Trade(next(self._numbers), **json.loads(message))
        self._by_symbol[trade.symbol].price.value = trade.price
        with self.trades.mutate() as trades:
            trades.append(trade)


async def fetch_history(stock: Stock) -> list[float]:
    """The last 60 closing prices. A real app would await a request here."""
    await asyncio.sleep(0.4)
    if outage.value:
        raise ConnectionError("The price server is not answering.")
    dice, prices = random.Random(stock.symbol), [stock.open]
    while len(prices) < 60:
        prices.append(prices[-1] * dice.gauss(1, 0.02))
    return prices[::-1]
