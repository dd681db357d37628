"""The same table as table.jsx, in microtick."""

from microtick import Computed, Readable, Signal, View, each, html, mount

Order = tuple[int, str, float]

orders = [(n, f"Product {n * 7919 % 1009}", n * 104_729 % 100_003 / 100) for n in range(400)]
direction = Signal(1)
shown = Computed(lambda: sorted(orders, key=lambda order: direction.value * order[2]))


def sort() -> None:
    direction.value *= -1


def row(order: Readable[Order]) -> View:
    number, product, price = order.peek()
    return html(t"<tr><td>{number}</td><td>{product}</td><td>{price:.2f}</td></tr>")


mount(
    "#app",
    html(t"""
        <button id="sort" onclick={sort}>Sort by price</button>
        <table><tbody>{each(shown, row, key=lambda order: order[0])}</tbody></table>"""),
)
