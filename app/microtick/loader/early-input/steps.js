// Notes, in their order, the steps that a visitor takes before Python can answer them.
import { isCheckable, valueIn } from "./copy-value.js";
import { EVENTS, VIEW } from "./marks.js";

/**
 * @typedef {object} Step
 * @property {"value" | "edit" | "click" | "enter" | "submit"} type
 * @property {any} element the live one, once there is one
 * @property {any} [detail] the value, or the edit
 * @property {boolean} [isLate] whether it came while earlier steps were repeated
 * @property {() => Element | null} [findAgain] for an element that an earlier step has replaced
 */

/** @type {Step[]} */
export const steps = [];
/** For each live control that the visitor has changed, the value that Python knows. */
export const unchanged = new Map();
/** The elements that Python has mounted on. */
export const taken = new WeakSet();
export const replay = { isRunning: false, isActing: false };

const root = document.documentElement;
// The browser acts on a click here by itself.
const NATIVE = `a[href], summary, label, select, textarea, [popovertarget], [commandfor], [type=reset],
  input:not([type=button], [type=submit], [type=image])`;
export const TEXT_FIELD = `input:not([type=button], [type=submit], [type=image], [type=reset],
  [type=file], [type=color], [type=range], [type=checkbox], [type=radio], [type=hidden])`;

/** The nearest element that has, or had, a prerendered view. @param {Element} element */
function viewOf(element) {
  let box = element.parentElement;
  while (box && !taken.has(box) && !box.hasAttribute(VIEW)) box = box.parentElement;
  return box;
}

/** Whether it is still part of a prerendered view. @param {Element} element */
export function isPlain(element) {
  const view = viewOf(element);
  return view !== null && !taken.has(view);
}

/** @param {Step} step */
export const isDue = ({ element }) => !isPlain(element);

/**
 * Handles each event that must wait: for Python, or for the steps before it.
 * @type {(type: string, handle: (target: any, event: any) => void, awaited?: string[]) => void}
 */
function onEarly(type, handle, awaited = [type]) {
  const listenedTo = awaited.map((name) => `[${EVENTS}~=${name}]`).join();
  /** @param {Event} event */
  function listener(event) {
    const { target } = event;
    const { state } = root.dataset;
    if (!(target instanceof Element) || replay.isActing || state === "failed") return;
    const waits = viewOf(target)
      ? isPlain(target) || (event.isTrusted && steps.some(isDue))
      : target.closest(listenedTo) && (state !== "ready" || steps.some(isDue));
    if (waits) handle(target, event);
  }
  addEventListener(type, listener, true);
}

/** A live element's listeners get the event once, when it is repeated. @param {any} event */
const withhold = (event) => isPlain(event.target) || event.stopImmediatePropagation();

/** @type {(event: Event, type: Step["type"], element: Element, detail?: unknown) => void} */
function note(event, type, element, detail) {
  withhold(event);
  steps.push({ type, element, detail, isLate: replay.isRunning });
}

const OF_A_CONTROL = ["input", "change", "submit"];
/** Where the latest edit of each field began. */
const caret = new WeakMap();

onEarly(
  "input",
  (control, event) => {
    const value = valueIn(control);
    if (!isPlain(control) && !unchanged.has(control)) {
      const before = { checked: !control.checked, value: control.defaultValue ?? control.value };
      unchanged.set(control, { ...value, ...before });
    }
    const last = steps.at(-1);
    const merged = last?.type === "value" && last.element === control ? steps.pop() : undefined;
    // How much of its text, from the start, the visitor has left alone.
    const bounds = [merged?.detail.untouched, caret.get(control), value.value?.length ?? 0];
    const untouched = Math.min(...bounds.filter((bound) => typeof bound === "number"));
    note(event, "value", control, { ...value, untouched });
  },
  OF_A_CONTROL,
);
onEarly("change", (_, event) => withhold(event), OF_A_CONTROL);

// While steps are repeated, a field holds an earlier text. So a key must wait its turn.
onEarly(
  "beforeinput",
  (field, event) => {
    caret.set(field, field.selectionStart);
    if (!replay.isRunning || isPlain(field) || !event.cancelable) return;
    event.preventDefault();
    note(event, "edit", field, { inputType: event.inputType, data: event.data });
  },
  OF_A_CONTROL,
);

// Enter is a step by itself: a prerendered button may be disabled, and then nothing is submitted.
onEarly(
  "keydown",
  (field, event) => {
    if (event.key !== "Enter" || event.isComposing || !field.matches(TEXT_FIELD)) return;
    event.preventDefault();
    const { form } = field;
    if (replay.isRunning || !form || form.noValidate || form.reportValidity())
      note(event, "enter", field);
  },
  ["keydown", "keyup", "submit"],
);

onEarly(
  "click",
  (target, event) => {
    if (isCheckable(target)) withhold(event);
    if (target.closest(NATIVE)) return;
    const button = target.closest("button, input");
    button?.setAttribute("aria-busy", "true");
    if (button?.form && !isPlain(button)) event.preventDefault();
    note(event, "click", button ?? target);
  },
  ["click", "submit"],
);

// What the visitor has entered may enable a button. Until then, it gets no click.
onEarly(
  "pointerup",
  (target, event) => {
    const button = target.closest("button:disabled");
    if (button && steps.length && event.button === 0) note(event, "click", button);
  },
  ["click", "submit"],
);

onEarly("submit", (form, event) => {
  event.preventDefault();
  if (!event.submitter) note(event, "submit", form);
});
