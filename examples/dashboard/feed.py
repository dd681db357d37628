"""Stands in for a WebSocket: made-up trades as JSON text, each in a task of its own.

For a real one, see "A WebSocket" in microtick's recipes.
"""

import json
import random
import time
from collections.abc import Callable
from functools import partial

from market import Stock
from microtick import loop


def connect(stocks: list[Stock], per_second: int, on_message: Callable[[str], None]) -> None:
    """Send trades until the owner ends, which a timer does by itself."""
    sent_until = time.time()

    def send_what_is_due() -> None:
        nonlocal sent_until
        now = time.time()
        sent_until = max(sent_until, now - 1)  # a tab that was asleep has missed the rest
        while sent_until + 1 / per_second <= now:
            sent_until += 1 / per_second
            stock = random.choice(stocks)
            price = stock.price.peek() * random.gauss(1, 0.002) * 0.99 + stock.open * 0.01
            trade = {"time": sent_until, "symbol": stock.symbol, "price": round(price, 2)}
            loop.queue_task(partial(on_message, json.dumps(trade)))

    loop.set_interval(send_what_is_due, 5)
