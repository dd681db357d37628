// Runs in the head of a prerendered page, whose first view is plain HTML until `mount` replaces it.
// This carries over to the live view how the page looks: values, open folds, focus and scroll.
// What the visitor has done is in steps.js, and is repeated when main.py has ended.
import { showValue, valueIn } from "./copy-value.js";
import { counterpart, readsAlike } from "./counterpart.js";
import { METHOD, VIEW } from "./marks.js";
import { dropViewsOfAnotherRoute } from "./other-route.js";
import { restoreSteps } from "./over-a-reload.js";
import { repeatSteps } from "./replay.js";
import { isPlain, steps, taken, unchanged } from "./steps.js";

const root = document.documentElement;

/** What to do to the live copy of each element. @type {Map<Element, Map<string, (live: any) => void>>} */
const changes = new Map();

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
});

/** A step whose element is not in the live view is dropped. @type {(before: Element, container: Element) => void} */
function moveSteps(before, container) {
  for (const step of steps.filter(({ element }) => before.contains(element))) {
    const plain = step.element;
    step.findAgain = () => {
      const live = counterpart(plain, before, container);
      return live && (step.type !== "click" || readsAlike(plain, live)) ? live : null;
    };
    step.element = step.findAgain();
    if (!step.element) steps.splice(steps.indexOf(step), 1);
  }
}

/** @type {(container: Element, replaced: Node[]) => void} */
function takeOver(container, replaced) {
  container.removeAttribute(VIEW);
  taken.add(container);
  const before = document.createElement("div");
  before.append(...replaced);
  moveSteps(before, container);
  const values = steps.filter(
    ({ type, element }) => type === "value" && container.contains(element),
  );
  for (const { element } of values)
    if (!unchanged.has(element)) unchanged.set(element, valueIn(element));
  for (const { element, detail } of values) showValue(detail, element);
  for (const [plain, toDo] of changes) {
    const live = before.contains(plain) && counterpart(plain, before, container);
    if (!live) continue;
    changes.delete(plain);
    for (const what of ["open", "focus", "scroll"]) toDo.get(what)?.(live);
  }
  repeatSteps();
}

function onState() {
  if (root.dataset.state !== "ready") return;
  for (const form of document.querySelectorAll(`[${METHOD}]`))
    form.setAttribute("method", form.getAttribute(METHOD) ?? "");
  repeatSteps();
}

document.addEventListener(
  "readystatechange",
  () => {
    dropViewsOfAnotherRoute();
    restoreSteps();
    for (const container of document.querySelectorAll(`[${VIEW}]`)) {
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
    new MutationObserver(onState).observe(root, { attributeFilter: ["data-state"] });
  },
  { once: true },
);
