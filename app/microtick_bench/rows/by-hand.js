// @ts-nocheck
// The keyed table by hand, and what the page really shows, for the checks.
const template = document.createElement("template");
template.innerHTML =
  '<tr class=""><td> </td><td><a> </a></td><td><a><span aria-hidden></span></a></td><td></td></tr>';

export class Table {
  rows = [];

  constructor(container) {
    document.querySelector(container).innerHTML = "<table><tbody></tbody></table>";
    this.body = document.querySelector(`${container} tbody`);
    this.body.onclick = ({ target }) => {
      const { id } = this.rows.find(({ node }) => node.contains(target));
      this[target.closest("td").cellIndex === 1 ? "select" : "remove"](id);
    };
  }

  flush() {}

  replace(data) {
    this.body.textContent = "";
    this.rows = [];
    this.append(data);
  }

  append(data) {
    for (const [id, label] of data) {
      const node = template.content.firstChild.cloneNode(true);
      const text = node.firstChild.nextSibling.firstChild.firstChild;
      node.firstChild.firstChild.data = id;
      text.data = label;
      this.rows.push({ id, node, text });
      this.body.appendChild(node);
    }
  }

  update() {
    for (let i = 0; i < this.rows.length; i += 10) this.rows[i].text.data += " !!!";
  }

  select(id) {
    if (this.selected) this.selected.className = "";
    this.selected = this.rows.find((row) => row.id === id).node;
    this.selected.className = "danger";
  }

  swap() {
    const { rows, body } = this;
    const far = rows.length - 2;
    [rows[1], rows[far]] = [rows[far], rows[1]];
    for (const i of [1, far]) body.insertBefore(rows[i].node, rows[i + 1].node);
  }

  remove(id) {
    const at = this.rows.findIndex((row) => row.id === id);
    this.rows.splice(at, 1)[0].node.remove();
  }
}

export function shown(container) {
  const rows = [...document.querySelectorAll(`${container} tbody > tr`)];
  return JSON.stringify(
    rows.map(({ cells, className }) => [+cells[0].textContent, cells[1].textContent, className]),
  );
}
