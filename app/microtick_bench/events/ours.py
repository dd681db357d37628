"""Each shape as a user of microtick writes it, and the first with no library at all."""

from typing import Any

import js
from microtick import Computed, Signal, each, html, listen, mount
from pyodide.ffi import create_proxy

ROWS = 1000


def message(box: Any) -> None:
    latest = Signal(0)

    def on_message(event: Any) -> None:
        latest.value = event.detail

    mount(box, html(t"<p>{latest}</p>"))
    listen(box, "tick", on_message)


def click(box: Any) -> None:
    count = Signal(0)

    def add() -> None:
        count.value += 1

    mount(box, html(t"<button onclick={add}>Add</button><p>{count}</p>"))


def typing(box: Any) -> None:
    name = Signal("")
    upper = Computed(lambda: name.value.upper())
    mount(box, html(t"<input bind:value={name}><p>{name}</p><p>{upper}</p>"))


def row(box: Any) -> None:
    prices = [Signal(0) for _ in range(ROWS)]

    def on_message(event: Any) -> None:
        n = event.detail
        prices[n % ROWS].value = n

    mount(box, each(prices, lambda price: html(t"<p>{price.value}</p>")))
    listen(box, "tick", on_message)


def message_by_hand(box: Any) -> None:
    text = box.appendChild(js.document.createElement("p")).appendChild(js.Text.new())

    def on_message(event: Any) -> None:
        text.data = event.detail

    box.addEventListener("tick", create_proxy(on_message))
