// Keeps the visitor's early steps when the loader reloads the page for a new release.
import { showValue } from "./copy-value.js";
import { counterpart, readsAlike } from "./counterpart.js";
import { steps } from "./steps.js";

const KEY = "microtick.early-steps";
const FORMAT = 1;
const NUMBER = "data-microtick-number";
const NEVER_STORED = "[type=password], [type=file]";

function save() {
  // A form must not be sent without its password.
  const kept = steps.filter(({ type, element }) =>
    type === "value"
      ? !element.matches(NEVER_STORED)
      : !element.closest("form")?.querySelector(NEVER_STORED),
  );
  /** @type {any} */
  const focused = document.activeElement;
  const elements = [...new Set([focused, ...kept.map(({ element }) => element)])];
  for (const [at, element] of elements.entries()) element?.setAttribute(NUMBER, `${at}`);
  const saved = {
    format: FORMAT,
    body: document.body.innerHTML,
    steps: kept.map(({ type, element, detail }) => [type, elements.indexOf(element), detail]),
    focus: [elements.indexOf(focused), focused?.selectionStart, focused?.selectionEnd],
  };
  sessionStorage.setItem(KEY, JSON.stringify(saved));
}

addEventListener("microtick-reload", () => steps.length && addEventListener("pagehide", save));

/** Call it once the page is parsed. */
export function restoreSteps() {
  let saved;
  try {
    saved = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    sessionStorage.removeItem(KEY);
  } catch {} // storage is blocked
  if (saved?.format !== FORMAT) return;
  // In a document of its own, it loads nothing.
  const before = document.implementation.createHTMLDocument().body;
  before.innerHTML = saved.body;
  /** @type {(at: number) => any} */
  const old = (at) => before.querySelector(`[${NUMBER}="${at}"]`);
  /** @type {(at: number) => any} */
  const find = (at) => old(at) && counterpart(old(at), before, document.body);
  const restored = [];
  for (const [type, at, detail] of saved.steps) {
    const element = find(at);
    if (!element || (type === "click" && !readsAlike(old(at), element))) continue;
    if (type === "value") showValue(detail, element);
    restored.push({ type, element, detail });
  }
  steps.unshift(...restored);
  const [at, start, end] = saved.focus;
  find(at)?.focus();
  if (typeof start === "number") find(at)?.setSelectionRange(start, end);
}
