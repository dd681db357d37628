// Repeats the visitor's early steps on the live elements, once main.py has ended.
import { copyValue, showValue, valueIn } from "./copy-value.js";
import { isDue, replay, steps, TEXT_FIELD, unchanged } from "./steps.js";

/** The visitor's latest value in each control. @type {Map<any, any>} */
const entered = new Map();
/** Those that were edited since the last action on their form. */
const isEdited = new Set();
/** Each field's text as the visitor saw it, and its start that the app has cleared meanwhile. */
const texts = new WeakMap();
/** The forms, and the elements without one, that an action has been repeated on. */
const used = new WeakSet();

/** @type {Record<string, string>} */
const COMMANDS = {
  deleteContentBackward: "delete",
  deleteContentForward: "forwardDelete",
  insertLineBreak: "insertLineBreak",
};

/** The key's events, and then what the browser does for that key. @param {HTMLInputElement} field */
function pressEnter(field) {
  const key = { key: "Enter", code: "Enter", keyCode: 13, bubbles: true, cancelable: true };
  /** @param {string} type */
  const send = (type) => field.dispatchEvent(new KeyboardEvent(type, key));
  const { form } = field;
  if (send("keydown") && send("keypress") && form) {
    /** @type {(selector: string) => any[]} */
    const ofTheForm = (selector) =>
      [...document.querySelectorAll(selector)].filter((each) => Reflect.get(each, "form") === form);
    const [button] = ofTheForm("button, input").filter(({ type }) => /submit|image/.test(type));
    if (button) button.click();
    else if (ofTheForm(TEXT_FIELD).length === 1) form.requestSubmit();
  }
  send("keyup");
}

/**
 * After "milk", Enter and "eggs", a plain field reads "milkeggs". If the app has cleared it, as it
 * would have at once, only "eggs" is new.
 * @type {(field: HTMLInputElement, text: string, untouched: number) => string}
 */
function withoutCleared(field, text, untouched) {
  const last = texts.get(field) ?? { text: "", cleared: "" };
  const gone = field.value ? last.cleared : last.text;
  const cleared = untouched >= gone.length && text.startsWith(gone) ? gone : "";
  texts.set(field, { text, cleared });
  return text.slice(cleared.length);
}

/** @type {Record<import("./steps.js").Step["type"], (element: any, detail: any) => void>} */
const ACTS = {
  value(control, { untouched, ...value }) {
    if (control.matches(TEXT_FIELD)) value.value = withoutCleared(control, value.value, untouched);
    entered.set(control, value);
    isEdited.add(control);
    copyValue(value, control);
  },
  edit(field, { inputType, data }) {
    if (field !== document.activeElement) field.focus({ preventScroll: true });
    document.execCommand(COMMANDS[inputType] ?? "insertText", false, data ?? "");
    entered.set(field, valueIn(field));
  },
  click(element) {
    element.removeAttribute("aria-busy");
    if (element.click) element.click();
    else element.dispatchEvent(new MouseEvent("click", { bubbles: true })); // as in an SVG
  },
  enter: pressEnter,
  submit: (form) => form.requestSubmit(),
};

/** @param {() => void} act */
function unnoticed(act) {
  replay.isActing = true;
  try {
    act();
  } catch (error) {
    reportError(error);
  }
  replay.isActing = false;
}

/**
 * The app may have cleared a form that the visitor saw filled, and changed only in part. A second
 * Enter with no change is only impatience, and finds the form as the app has left it.
 * @param {any} element
 */
function fillAgain(element) {
  const form = element instanceof HTMLFormElement ? element : (element.form ?? null);
  const controls = [...entered.keys()].filter((control) =>
    form ? control.form === form : !control.form && control.matches(TEXT_FIELD),
  );
  const edited = controls.filter((control) => isEdited.delete(control));
  if (edited.length && used.has(form ?? element)) {
    for (const control of controls) {
      const value = entered.get(control);
      if (control.matches(`${TEXT_FIELD}, textarea`) && control.value) continue; // the app's own
      if (JSON.stringify(valueIn(control)) !== JSON.stringify(value)) copyValue(value, control);
    }
  }
  used.add(form ?? element);
}

const nextTask = () => new Promise((done) => setTimeout(done));

/** An async handler goes on in a message, which a timer can overtake on a busy machine. */
async function afterTheHandlers() {
  const { port1, port2 } = new MessageChannel();
  await new Promise((done) => {
    port1.onmessage = done;
    port2.postMessage(0);
  });
  port1.close();
  await nextTask();
}

export async function repeatSteps() {
  if (replay.isRunning || document.documentElement.dataset.state !== "ready") return;
  replay.isRunning = true;
  /** @type {any} */
  const focused = document.activeElement;
  const { value, selectionStart, selectionEnd, selectionDirection } = focused ?? {};
  for (const [control, known] of unchanged) if (known.type !== "file") showValue(known, control);
  unchanged.clear();

  for (let step = steps.find(isDue); step; step = steps.find(isDue)) {
    const isAction = step.type !== "value" && step.type !== "edit";
    const element = step.element.isConnected ? step.element : step.findAgain?.();
    if (element && isAction) {
      if (!step.isLate) unnoticed(() => fillAgain(element));
      await nextTask(); // the page renders what was entered, and may enable a button
    }
    steps.splice(steps.indexOf(step), 1);
    const { type, detail } = step;
    if (element) unnoticed(() => ACTS[type](element, detail));
    if (type === "value" && typeof selectionStart === "number" && focused.value === value)
      focused.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
    if (steps.some(isDue)) await (isAction ? afterTheHandlers() : undefined);
  }
  replay.isRunning = false;
}
