"""js-framework-benchmark's keyed table, as a user of microtick would write it."""

from typing import Any

from microtick import Readable, Signal, View, each, flush, html, mount, selector

Labelled = list[tuple[int, str]]


class Row:
    __slots__ = ("id", "label")

    def __init__(self, id: int, label: str) -> None:
        self.id = id
        self.label = Signal(label)


class Table:
    def __init__(self, container: str) -> None:
        self.rows: Signal[list[Row]] = Signal([])
        self.selected = Signal(0)
        self.flush = flush
        rows = each(self.rows, self.row, key=lambda row: row.id)
        mount(container, html(t"<table><tbody>{rows}</tbody></table>"))

    def row(self, item: Readable[Row]) -> View:
        row = item.value
        return html(t"""
            <tr class={(lambda: "danger" if self.selected.value == row.id else "")}>
                <td>{row.id}</td>
                <td><a onclick={(lambda: self.select(row.id))}>{row.label}</a></td>
                <td><a onclick={(lambda: self.remove(row.id))}><span aria-hidden></span></a></td>
                <td></td>
            </tr>""")

    def replace(self, data: Labelled) -> None:
        self.rows.value = [Row(id, label) for id, label in data]

    def append(self, data: Labelled) -> None:
        self.rows.value = self.rows.value + [Row(id, label) for id, label in data]

    def update(self) -> None:
        for row in self.rows.value[::10]:
            row.label.value += " !!!"

    def select(self, id: int) -> None:
        self.selected.value = id

    def swap(self) -> None:
        with self.rows.mutate() as rows:
            rows[1], rows[-2] = rows[-2], rows[1]

    def remove(self, id: int) -> None:
        self.rows.value = [row for row in self.rows.value if row.id != id]


class SelectorTable(Table):
    """A click wakes two rows, where above it wakes them all."""

    def __init__(self, container: str) -> None:
        super().__init__(container)
        self.is_selected = selector(self.selected)

    def row(self, item: Readable[Row]) -> View:
        row = item.value
        return html(t"""
            <tr class={(lambda: "danger" if self.is_selected(row.id) else "")}>
                <td>{row.id}</td>
                <td><a onclick={(lambda: self.select(row.id))}>{row.label}</a></td>
                <td><a onclick={(lambda: self.remove(row.id))}><span aria-hidden></span></a></td>
                <td></td>
            </tr>""")


class DictTable:
    """Items as JSON gives them, with no signal inside."""

    def __init__(self, container: str) -> None:
        self.rows: Signal[list[dict[str, Any]]] = Signal([])
        self.selected = Signal(0)
        self.select = self.selected.set
        self.flush = flush
        rows = each(self.rows, self.row, key=lambda row: row["id"])
        mount(container, html(t"<table><tbody>{rows}</tbody></table>"))

    def row(self, item: Readable[dict[str, Any]]) -> View:
        id = item.value["id"]
        return html(t"""
            <tr class={(lambda: "danger" if self.selected.value == id else "")}>
                <td>{id}</td>
                <td><a onclick={(lambda: self.select(id))}>{(lambda: item.value["label"])}</a></td>
                <td><a onclick={(lambda: self.remove(id))}><span aria-hidden></span></a></td>
                <td></td>
            </tr>""")

    def replace(self, data: Labelled) -> None:
        self.rows.value = [{"id": id, "label": label} for id, label in data]

    def append(self, data: Labelled) -> None:
        self.rows.value = self.rows.value + [{"id": id, "label": label} for id, label in data]

    def update(self) -> None:
        with self.rows.mutate() as rows:
            for row in rows[::10]:
                row["label"] += " !!!"

    def swap(self) -> None:
        with self.rows.mutate() as rows:
            rows[1], rows[-2] = rows[-2], rows[1]

    def remove(self, id: int) -> None:
        self.rows.value = [row for row in self.rows.value if row["id"] != id]
