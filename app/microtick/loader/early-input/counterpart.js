// Finds the element of a live view that corresponds to one of the prerendered view. The two views
// may differ, since only the live one has the visitor's stored data.

/** @param {Element} element */
const kindOf = (element) =>
  [element.localName, element.getAttribute("type"), element.getAttribute("name")].join();

/** Only a prerendered textarea holds its value as text. @type {(node: Node) => string} */
const textOf = (node) =>
  node instanceof Text
    ? node.data
    : [...(node.nodeName === "TEXTAREA" ? [] : node.childNodes)].map(textOf).join("");

/**
 * The build puts "…" in the place of a text that differs between visits.
 * @type {(plain: Element, live: Element) => boolean}
 */
export function readsAlike(plain, live) {
  const pieces = textOf(plain).split("…");
  const escaped = pieces.map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return pieces.length > 1
    ? new RegExp(`^${escaped.join(".*")}$`, "s").test(textOf(live))
    : pieces[0] === textOf(live);
}

/** @type {(plain: Element, before: Element, after: Element) => Element | null} */
function find(plain, before, after) {
  if (plain === before) return after;
  if (plain.id) return after.querySelector(`#${CSS.escape(plain.id)}`);
  const ofItsKind = [before, after].map((view) =>
    [...view.getElementsByTagName(plain.localName)].filter((e) => kindOf(e) === kindOf(plain)),
  );
  const withItsText = ofItsKind.map((some) => some.filter((each) => readsAlike(plain, each)));
  for (const [was, is] of [ofItsKind, withItsText])
    if (was.length === 1 && is.length === 1) return is[0];
  const parent = /** @type {Element} */ (plain.parentElement);
  const inItsPlace = find(parent, before, after)?.children[[...parent.children].indexOf(plain)];
  return inItsPlace && kindOf(inItsPlace) === kindOf(plain) ? inItsPlace : null;
}

/**
 * A list's or a table's row. For one of several like buttons, it is whatever tells them apart.
 * @type {(plain: Element, views: Element[]) => (element: Element | null) => Element | null}
 */
function rowFinder(plain, views) {
  if (plain.closest("li, tr")) return (element) => element?.closest("li, tr") ?? null;
  const isRepeated = views.some(
    (view) =>
      [...view.getElementsByTagName(plain.localName)].filter(
        (each) => kindOf(each) === kindOf(plain) && readsAlike(plain, each),
      ).length > 1,
  );
  if (!isRepeated || plain.matches("textarea, input:not([type=checkbox], [type=button])"))
    return () => null;
  return (element) => {
    let row = element;
    while (element && row && textOf(row).trim() === textOf(element).trim()) row = row.parentElement;
    return row && !views.some((view) => row.contains(view)) ? row : null;
  };
}

/**
 * By id, or as the only one of its kind, or by its place in its parent. Never one in a row that
 * reads differently: a click on "Delete" must not reach another item.
 * @type {(plain: Element, before: Element, after: Element) => Element | null}
 */
export function counterpart(plain, before, after) {
  const live = find(plain, before, after);
  const [was, is] = [plain, live].map(rowFinder(plain, [before, after]));
  return plain.id || !was || (is && readsAlike(was, is)) ? live : null;
}
