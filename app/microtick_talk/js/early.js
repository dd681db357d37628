// Runs before Python has arrived. The built page holds each chapter as plain HTML, marked
// `data-waiting`, and Python later puts a live copy in its place. What the visitor has done to the
// plain one is carried over: the focus, open folds, what was typed or chosen, and pressed buttons.

const CONTROLS = "button, input, select, textarea, details, summary, a, [tabindex]";
const root = document.documentElement;

/** @type {Set<Element>} */
const pressed = new Set();
/** @type {Element | null} */
let focused = null;

/** @param {Event} event */
const waitingTarget = ({ target }) =>
  target instanceof Element && target.closest("[data-waiting]") ? target : null;

addEventListener("focusin", (event) => {
  focused = waitingTarget(event);
});

addEventListener("click", (event) => {
  const button = waitingTarget(event)?.closest("button:not([popovertarget])");
  if (!button || root.dataset.state === "failed") return;
  button.ariaBusy = "true";
  pressed.add(button);
});

/** @type {(old: Element, twin: any) => void} */
function carryOver(old, twin) {
  if (old instanceof HTMLDetailsElement) twin.open = old.open;
  if (old instanceof HTMLInputElement && /radio|checkbox/.test(old.type)) {
    if (old.checked !== old.defaultChecked && old.checked !== twin.checked) twin.click();
  } else if (isEdited(old)) {
    twin.value = /** @type {HTMLInputElement} */ (old).value;
    for (const type of ["input", "change"]) twin.dispatchEvent(new Event(type, { bubbles: true }));
  }
  if (old === focused && document.activeElement === document.body)
    twin.focus({ preventScroll: true });
}

/** @param {Element} old */
function isEdited(old) {
  if (old instanceof HTMLSelectElement) {
    return (
      old.selectedIndex !==
      Math.max(
        0,
        [...old.options].findIndex((o) => o.defaultSelected),
      )
    );
  }
  return "defaultValue" in old && "value" in old && old.value !== old.defaultValue;
}

/** @type {(container: Element, removed: Node[]) => void} */
function takeOver(container, removed) {
  container.removeAttribute("data-waiting");
  const before = document.createElement("div");
  before.append(...removed);
  const controls = [...container.querySelectorAll(CONTROLS)];
  before.querySelectorAll(CONTROLS).forEach((old, index) => {
    // Results that a reload has kept may have moved it.
    const twin = old.id ? document.getElementById(old.id) : controls[index];
    if (
      twin?.localName !== old.localName ||
      (!old.id && twin.textContent !== old.textContent && pressed.has(old))
    )
      return;
    carryOver(old, twin);
    if (pressed.delete(old)) pressed.add(twin);
  });
}

function pressWhatCanRun() {
  for (const button of pressed) {
    if (root.dataset.state !== "ready" || button.closest("[data-waiting]")) continue;
    pressed.delete(button);
    setTimeout(() => /** @type {HTMLElement} */ (button).click());
  }
}

function watch() {
  for (const container of document.querySelectorAll("[data-waiting]")) {
    new MutationObserver(([{ removedNodes }], observer) => {
      observer.disconnect();
      takeOver(container, [...removedNodes]);
      pressWhatCanRun();
    }).observe(container, { childList: true });
  }
  new MutationObserver(pressWhatCanRun).observe(root, { attributeFilter: ["data-state"] });
}

if (document.readyState === "loading")
  document.addEventListener("readystatechange", watch, { once: true });
else watch();
