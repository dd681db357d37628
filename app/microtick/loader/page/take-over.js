// Runs in the head of a prerendered page. The first view is plain HTML until `mount` replaces it
// with a live copy. This carries over what the visitor has done meanwhile: typed text, choices, open
// folds, focus and scroll at once, and clicks when main.py has ended.
import { copyValue } from "./copy-value.js";
import { counterpart } from "./counterpart.js";

const MARK = "data-microtick-prerendered"; // its value is what index.html had in the element
const ROUTE = "data-microtick-route"; // on <html>, if the app has routes: the one that was rendered
// The browser acts on a click here by itself.
const NATIVE = `a[href], summary, label, select, textarea, [popovertarget], [commandfor], [type=reset],
  input:not([type=button], [type=submit], [type=image])`;
const root = document.documentElement;

/** What to do to the live copy of each element. @type {Map<Element, Map<string, (live: any) => void>>} */
const changes = new Map();
/** Clicks and submissions, in their order. @type {{element: any, method: string}[]} */
const actions = [];

/** The elements that Python has mounted on. */
const taken = new WeakSet();

/** Whether it is still part of a prerendered view. @param {Element} element */
function isPlain(element) {
  for (let box = element.parentElement; box && !taken.has(box); box = box.parentElement)
    if (box.hasAttribute(MARK)) return true;
  return false;
}

/** @type {(type: string, handle: (target: any, event: any) => void) => void} */
function onPlain(type, handle) {
  /** @param {Event} event */
  const listener = (event) => {
    const { target } = event;
    if (target instanceof Element && isPlain(target)) handle(target, event);
  };
  addEventListener(type, listener, true);
}

/** @type {(element: Element, what: string, apply: (live: any) => void) => void} */
function remember(element, what, apply) {
  changes.set(element, (changes.get(element) ?? new Map()).set(what, apply));
}

onPlain("input", (plain) => remember(plain, "value", (live) => copyValue(plain, live)));

onPlain("scroll", (plain) => {
  const { scrollLeft, scrollTop } = plain;
  remember(plain, "scroll", (live) => Object.assign(live, { scrollLeft, scrollTop }));
});

onPlain("toggle", (plain, { newState }) => {
  if (plain.popover) remember(plain, "open", (live) => live.togglePopover(newState === "open"));
});

onPlain("focusin", (plain) =>
  remember(plain, "focus", (live) => {
    if (document.activeElement !== document.body) return;
    live.focus({ preventScroll: true });
    const { selectionStart, selectionEnd, selectionDirection } = plain;
    if (typeof selectionStart === "number")
      live.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
  }),
);

// Later, since being replaced may also take the focus away.
onPlain("focusout", (plain) =>
  setTimeout(() => plain === document.activeElement || changes.get(plain)?.delete("focus")),
);

onPlain("click", (target) => {
  const fold = target.closest("summary")?.parentElement;
  if (fold) remember(fold, "open", (live) => live.toggleAttribute("open", fold.open));
  if (target.closest(NATIVE) || root.dataset.state === "failed") return;
  const button = target.closest("button, input");
  button?.setAttribute("aria-busy", "true");
  actions.push({ element: button ?? target, method: "click" });
});

onPlain("submit", (form, event) => {
  event.preventDefault(); // the browser would load another page
  if (!event.submitter) actions.push({ element: form, method: "requestSubmit" });
});

/** @type {(container: Element, replaced: Node[]) => void} */
function takeOver(container, replaced) {
  container.removeAttribute(MARK);
  taken.add(container);
  const before = document.createElement("div");
  before.append(...replaced);
  /** @param {Element} plain */
  const liveOf = (plain) => (before.contains(plain) ? counterpart(plain, before, container) : null);
  // All are found first, since carrying a value over may change the view.
  const found = [...changes].map(([plain, toDo]) => ({ plain, live: liveOf(plain), toDo }));
  for (const action of actions) {
    const live = liveOf(action.element);
    if (live && live.textContent === action.element.textContent) action.element = live;
  }
  for (const { plain, live, toDo } of found) {
    if (!live) continue;
    changes.delete(plain);
    for (const what of ["open", "value", "focus", "scroll"]) toDo.get(what)?.(live);
  }
  replayActions();
}

/** Each in a task of its own, as the visitor made it. */
function replayActions() {
  if (root.dataset.state !== "ready") return;
  for (const action of actions.filter(({ element }) => !isPlain(element))) {
    actions.splice(actions.indexOf(action), 1);
    const { element, method } = action;
    const click = () => element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    setTimeout(() => element.isConnected && (element[method] ? element[method]() : click()));
  }
}

function isOnAnotherRoute() {
  const { hash } = location;
  const route = hash.startsWith("#/") ? hash.slice(1) : (history.state?.microtickRoute ?? "/");
  return root.hasAttribute(ROUTE) && route !== "/" && route !== root.getAttribute(ROUTE);
}

/** Puts back what index.html had, such as the loading message. */
function dropViewsOfAnotherRoute() {
  if (!isOnAnotherRoute()) return;
  for (const container of document.querySelectorAll(`[${MARK}]`)) {
    container.innerHTML = container.getAttribute(MARK) ?? "";
    container.removeAttribute(MARK);
  }
}

// The browser may paint a page before all of it is parsed.
const whileParsing = new CSSStyleSheet();
if (isOnAnotherRoute()) {
  whileParsing.replaceSync(`[${MARK}] { display: none !important }`);
  document.adoptedStyleSheets.push(whileParsing);
}

addEventListener("hashchange", dropViewsOfAnotherRoute);
document.addEventListener(
  "readystatechange",
  () => {
    dropViewsOfAnotherRoute();
    whileParsing.replaceSync("");
    for (const container of document.querySelectorAll(`[${MARK}]`)) {
      const { lastChild } = container;
      new MutationObserver((records, observer) => {
        if (lastChild?.parentNode === container) return; // other code has added something
        observer.disconnect();
        takeOver(
          container,
          records.flatMap(({ removedNodes }) => [...removedNodes]),
        );
      }).observe(container, { childList: true });
    }
    new MutationObserver(replayActions).observe(root, { attributeFilter: ["data-state"] });
  },
  { once: true },
);
