// Turns the simulated page into HTML: index.html as it was written, with what main.py has mounted
// or bound. The marks are for loader/early-input/.

export const VIEW = "data-microtick-prerendered";
const ROUTE = "data-microtick-route";
const EVENTS = "data-microtick-events";
const METHOD = "data-microtick-method";
const REPEATED_EVENTS = ["click", "submit", "input", "change", "keydown", "keyup"];
const CONTENT = ["textContent", "innerText", "innerHTML"];

/**
 * Before Python, a browser would put the form's fields in the address. With this method, it sends
 * nothing. A form with an action of its own is left to work, unless that would show a password.
 * @param {any} form
 */
function holdBack(form) {
  const isPosted = form.getAttribute("method")?.toLowerCase() === "post";
  if (form.getAttribute("action") && (isPosted || !form.querySelector("[type=password]"))) return;
  form.setAttribute(METHOD, form.getAttribute("method") ?? "get");
  form.setAttribute("method", "dialog");
}

/** Writes what HTML would lose of `element` into its attributes or its text. @param {any} element */
function reflectState(element) {
  const { localName, type, value } = element;
  if (localName === "script") element.remove(); // it did not run when mounted, and would now
  if (localName === "option") element.toggleAttribute("selected", element.selected);
  if (localName === "textarea") element.textContent = value;
  if (localName === "input") {
    if (type === "checkbox" || type === "radio")
      element.toggleAttribute("checked", element.checked);
    else if (value !== element.defaultValue) element.setAttribute("value", value);
  }
}

/** Call before each serialization: the parser drops one line end here. @param {Element} root */
export function keepFirstLineEnds(root) {
  for (const element of root.querySelectorAll("pre, textarea")) {
    element.normalize(); // a hole leaves empty text nodes
    const first = element.firstChild;
    if (first?.nodeName === "#text" && first.nodeValue?.startsWith("\n")) element.prepend("\n");
  }
}

/** Each element, named with its parent. The parser may add a tbody. @param {Element} root */
const outline = (root) =>
  [...root.querySelectorAll(":not(tbody)")].map(({ localName, parentElement }) => {
    const parent =
      parentElement?.localName === "tbody" ? parentElement.parentElement : parentElement;
    return `<${localName}> inside <${parent?.localName}>`;
  });

/**
 * Gives the reason if HTML cannot express the view.
 * @type {(element: Element, place: Element, output: any) => string | undefined}
 */
function copyView(element, place, output) {
  element.querySelectorAll("*").forEach(reflectState);
  keepFirstLineEnds(element);
  place.setAttribute(VIEW, place.innerHTML); // for a visitor on another route
  place.innerHTML = element.innerHTML;
  place.querySelectorAll("form").forEach(holdBack);
  const parsed = outline(place);
  const moved = outline(element).find((pair, at) => pair !== parsed[at]);
  const line = output.nodeLocation(place)?.startLine ?? 1;
  const view = `index.html, line ${line}: the view in this <${place.localName}>`;
  return moved && `${view} has ${moved}, which HTML does not allow.`;
}

/** @type {(element: Element, property: string, place: Element) => void} */
function copyBinding(element, property, place) {
  [element, ...element.querySelectorAll("option")].forEach(reflectState);
  for (const name of place.getAttributeNames()) place.removeAttribute(name);
  for (const { name, value } of element.attributes) place.setAttribute(name, value);
  if (CONTENT.includes(property) || element.matches("textarea, select, output")) {
    const copy = /** @type {Element} */ (element.cloneNode(true));
    for (const script of copy.querySelectorAll("script")) script.remove();
    place.replaceChildren(...copy.childNodes);
  }
}

/**
 * @param {object} visit
 * @param {any} visit.window
 * @param {Element[]} visit.written the elements of index.html
 * @param {Map<unknown, Set<string>>} visit.listenedFor
 * @param {any} visit.dom the JavaScript side of microtick.dom
 * @param {any} output a second jsdom of index.html, which is changed
 */
export function capture({ window, written, listenedFor, dom }, output) {
  const { document } = output.window;
  const places = [...document.querySelectorAll("*")];
  const placeOf = new Map(written.map((element, at) => [element, places[at]]));
  const mounted = [...window.document.querySelectorAll("*")].filter((each) => dom.mountedOn(each));
  for (const element of mounted) element.setAttribute(VIEW, "");
  /** @param {Element} element */
  const isAsWritten = (element) =>
    placeOf.has(element) && element.isConnected && !element.closest(`[${VIEW}]`);

  for (const [element, property] of dom.bound())
    if (isAsWritten(element)) copyBinding(element, property, placeOf.get(element));
  for (const [element, place] of placeOf) {
    const types = REPEATED_EVENTS.filter((type) => listenedFor.get(element)?.has(type));
    if (!types.length || !isAsWritten(element)) continue;
    place.setAttribute(EVENTS, types.join(" "));
    if (types.includes("submit") && place.localName === "form") holdBack(place);
  }
  for (const element of mounted.filter((each) => !each.parentElement?.closest(`[${VIEW}]`))) {
    const skipped = placeOf.has(element) && copyView(element, placeOf.get(element), output);
    if (skipped) return { skipped };
  }
  const route = window.history.state?.microtickRoute;
  if (route !== undefined) document.documentElement.setAttribute(ROUTE, route);
  keepFirstLineEnds(document.body);
  return { page: output.serialize() };
}
