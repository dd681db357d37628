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

/** @param {Element} element */
const kindAndText = (element) => `${kindOf(element)} ${textOf(element)}`;

/** @type {(plain: Element, before: Element, after: Element) => Element | null} */
function find(plain, before, after) {
  if (plain === before) return after;
  if (plain.id) return after.querySelector(`#${CSS.escape(plain.id)}`);
  for (const describe of [kindOf, kindAndText]) {
    const wanted = describe(plain);
    const [was, is] = [before, after].map((view) =>
      [...view.getElementsByTagName(plain.localName)].filter((each) => describe(each) === wanted),
    );
    if (was.length === 1 && is.length === 1) return is[0];
  }
  const parent = /** @type {Element} */ (plain.parentElement);
  const inItsPlace = find(parent, before, after)?.children[[...parent.children].indexOf(plain)];
  return inItsPlace && kindOf(inItsPlace) === kindOf(plain) ? inItsPlace : null;
}

/**
 * By id, or as the only one of its kind, or by its place in its parent. Never one in a row that
 * reads differently: a click on "Delete" must not reach another item.
 * @type {(plain: Element, before: Element, after: Element) => Element | null}
 */
export function counterpart(plain, before, after) {
  const live = find(plain, before, after);
  const [was, is] = [plain, live].map((element) => element?.closest("li, tr"));
  return plain.id || !was || (is && textOf(was) === textOf(is)) ? live : null;
}
