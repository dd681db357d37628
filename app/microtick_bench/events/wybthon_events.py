"""Each shape in wybthon. It reaches the page as source, so that wybthon's compiler sees it."""

from typing import Any

from pyodide.ffi import create_proxy
from wybthon import For, create_memo, create_signal, html, render

ROWS = 1000


def message(box: Any) -> None:
    latest, set_latest = create_signal(0)

    def on_message(event: Any) -> None:
        set_latest(event.detail)

    render(html(t"<p>{latest}</p>"), f"#{box.id}")
    box.addEventListener("tick", create_proxy(on_message))


def click(box: Any) -> None:
    count, set_count = create_signal(0)

    def add() -> None:
        set_count(count() + 1)

    render(html(t"<div><button onclick={add}>Add</button><p>{count}</p></div>"), f"#{box.id}")


def typing(box: Any) -> None:
    name, set_name = create_signal("")
    upper = create_memo(lambda: name().upper())

    def on_input(event: Any) -> None:
        set_name(event.target.value)

    view = html(t"<div><input value={name} oninput={on_input}><p>{name}</p><p>{upper}</p></div>")
    render(view, f"#{box.id}")


def row(box: Any) -> None:
    prices = [create_signal(0) for _ in range(ROWS)]
    listed, _ = create_signal(prices)

    def on_message(event: Any) -> None:
        n = event.detail
        prices[n % ROWS][1](n)

    def one_row(signal: Any, _index: object) -> Any:
        price = signal[0]
        return html(t"<p>{price}</p>")

    rows = For(listed, one_row)
    render(html(t"<div>{rows}</div>"), f"#{box.id}")
    box.addEventListener("tick", create_proxy(on_message))
