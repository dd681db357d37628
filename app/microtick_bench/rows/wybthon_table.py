"""The same table in wybthon. It reaches the page as source, so that wybthon's compiler sees it."""

from typing import Any

from wybthon import For, create_signal, flush, html, render

Labelled = list[tuple[int, str]]


class Row:
    __slots__ = ("id", "label", "set_label")

    def __init__(self, id: int, label: str) -> None:
        self.id = id
        self.label, self.set_label = create_signal(label)


class Table:
    def __init__(self, container: str) -> None:
        self.rows, self.set_rows = create_signal([])
        self.selected, self.select = create_signal(0)
        self.flush = flush
        rows = For(self.rows, self.row)
        render(html(t"<table><tbody>{rows}</tbody></table>"), container)

    def row(self, row: Row, _index: object) -> Any:
        id, label = row.id, row.label  # plain names, which its compiler leaves unwrapped
        return html(t"""
            <tr class={"danger" if self.selected() == id else ""}>
                <td>{id}</td>
                <td><a onclick={(lambda: self.select(id))}>{label}</a></td>
                <td><a onclick={(lambda: self.remove(id))}><span aria-hidden></span></a></td>
                <td></td>
            </tr>""")

    def replace(self, data: Labelled) -> None:
        self.set_rows([Row(id, label) for id, label in data])

    def append(self, data: Labelled) -> None:
        self.set_rows(self.rows() + [Row(id, label) for id, label in data])

    def update(self) -> None:
        for row in self.rows()[::10]:
            row.set_label(row.label() + " !!!")

    def swap(self) -> None:
        rows = list(self.rows())
        rows[1], rows[-2] = rows[-2], rows[1]
        self.set_rows(rows)

    def remove(self, id: int) -> None:
        self.set_rows([row for row in self.rows() if row.id != id])
