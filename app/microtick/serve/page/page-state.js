// Carries scroll and what was entered in forms over a reload after an edit, in sessionStorage.
import { copyValue } from "../../loader/early-input/copy-value.js";

const KEY = "microtick.serve.page";
const FORMAT = 1;
// A view may come late, such as after a request.
const [RETRY_MS, GIVE_UP_MS] = [50, 10_000];

/**
 * For each way to describe an element: its description, its number among those, and their count.
 * @typedef {{tag: string, ways: [string, number, number][]}} Place
 * @typedef {{place: Place, field?: any, scroll?: {left: number, top: number}}} Entry
 */

/** @type {Set<any>} */
const edited = new Set();
/** @type {Set<Element>} */
const scrolled = new Set();
/** What is not yet restored. Undefined until main.py has run. @type {Entry[] | undefined} */
let pending;

/** @param {any} element */
const kindOf = (element) => [
  ...["id", "type", "name"].map((name) => element.getAttribute(name)),
  /^(checkbox|radio)$/.test(element.type) ? element.value : "",
  // What was entered in one row must not reach another.
  element.id ? "" : element.closest("li, tr")?.textContent,
];

/** @param {any} element */
const kindAndLabel = (element) => [
  kindOf(element),
  ...["placeholder", "aria-label"].map((name) => element.getAttribute(name)),
  element.labels ? element.labels[0]?.firstChild?.textContent?.trim() : element.classList[0],
];

// The first outlasts a new field before this one, and the second a new label.
const WAYS = [kindAndLabel, kindOf];

/** @type {(tag: string, way: number, description: string) => Element[]} */
const alike = (tag, way, description) =>
  [...document.getElementsByTagName(tag)].filter(
    (element) => JSON.stringify(WAYS[way](element)) === description,
  );

/** @type {(element: Element) => Place} */
const placeOf = (element) => ({
  tag: element.localName,
  ways: WAYS.map((describe, way) => {
    const description = JSON.stringify(describe(element));
    const all = alike(element.localName, way, description);
    return [description, all.indexOf(element), all.length];
  }),
});

/** None where it could be taken for another. @type {(place: Place) => any} */
function find({ tag, ways }) {
  for (const [way, [description, number, count]] of ways.entries()) {
    const all = alike(tag, way, description);
    if (all.length === count) return all[number];
  }
}

/** Whether it is done. @param {Entry} entry */
function restore({ place, field, scroll }) {
  const element = find(place);
  if (!element) return false;
  if (scroll) {
    element.scrollTo({ ...scroll, behavior: "instant" });
    return Math.hypot(element.scrollLeft - scroll.left, element.scrollTop - scroll.top) < 1;
  }
  const offered = [...(element.options ?? [])].map(({ value }) => value);
  /** @type {{value: string}[]} */
  const chosen = field.selectedOptions;
  if (!chosen.every(({ value }) => offered.includes(value))) return false;
  copyValue(field, element);
  return true;
}

export function trackPageState() {
  /** @type {(type: string, listener: (target: any) => void) => void} */
  const on = (type, listener) =>
    addEventListener(type, ({ target }) => listener(target), { capture: true, passive: true });
  on("input", (field) => {
    if (field.matches?.("input:not([type=password], [type=file]), textarea, select"))
      edited.add(field);
  });
  on("scroll", (box) => scrolled.add(box === document ? document.scrollingElement : box));
  // From then on, the page is the user's.
  for (const type of ["pointerdown", "keydown", "wheel"]) on(type, () => pending?.splice(0));
}

export function savePageState() {
  if (!pending) return; // this page never ran, so the last one's state is still to be restored
  /** @type {Entry[]} */
  const entries = [];
  for (const element of [...edited].filter(({ isConnected }) => isConnected)) {
    const { type, value, checked } = element;
    const selectedOptions = [...(element.selectedOptions ?? [])].map(({ value }) => ({ value }));
    entries.push({ place: placeOf(element), field: { type, value, checked, selectedOptions } });
  }
  for (const box of [...scrolled].filter(({ isConnected }) => isConnected))
    entries.push({ place: placeOf(box), scroll: { left: box.scrollLeft, top: box.scrollTop } });
  try {
    sessionStorage[KEY] = JSON.stringify({ format: FORMAT, entries: [...entries, ...pending] });
  } catch {} // storage is blocked or full
}

export function restorePageState() {
  pending = [];
  try {
    const kept = JSON.parse(sessionStorage[KEY]);
    sessionStorage.removeItem(KEY);
    if (kept.format === FORMAT) pending = kept.entries;
  } catch {} // nothing was kept
  const deadline = performance.now() + GIVE_UP_MS;
  function retry() {
    pending = pending?.filter((entry) => !restore(entry));
    // What is left waits for the next edit, which may mend a view that did not show.
    if (pending?.length && performance.now() < deadline) setTimeout(retry, RETRY_MS);
  }
  retry();
}
