// The console that Node has, on Node's own inspector.
import inspector from "node-inspect-extracted";
import { table } from "./table.js";

const { format, inspect } = /** @type {any} */ (inspector);
const then = Promise.prototype.then;
const soon = queueMicrotask.bind(globalThis);
// The lines of an error's stack, which would be the lab's own.
const STACK = /\n\s+at .*?(?=( \{|,)?$)/gm;
const UNSEEN = /\[(Map|Set) (Iterator|Entries)\]|__microtick/;

/** What an uncaught value is shown as. */
export const spell = (/** @type {unknown} */ value) =>
  value instanceof Error ? String(value) : /** @type {string} */ (format("%s", value));

/**
 * No script can read a promise's state. So a mark is printed, and `amend(mark, text)` follows in a
 * microtask: a promise that was settled has called back by then, and one that was not has not.
 * @param {(mark: string, text: string) => void} amend
 * @param {(text: string) => void} notice
 */
function inspectPromises(amend, notice) {
  let count = 0;
  /** @this {Promise<unknown>} */
  function value() {
    const mark = `Promise { <?${String(++count).padStart(6, "0")}> }`;
    let state = "<pending>";
    then.call(
      this,
      (result) => (state = inspect(result)),
      (reason) => {
        state = `<rejected> ${inspect(reason).replace(STACK, "")}`;
        notice("A promise that was printed is rejected. The lab cannot tell if that was handled.");
      },
    );
    soon(() => amend(mark, `Promise { ${state} }`));
    return mark;
  }
  Object.defineProperty(Promise.prototype, inspect.custom, { value, configurable: true });
}

/**
 * @param {(text: string) => void} write
 * @param {(mark: string, text: string) => void} amend
 * @param {(text: string) => void} notice
 * @returns {Record<string, (...values: any[]) => unknown>}
 */
export function makeConsole(write, amend, notice) {
  inspectPromises(amend, notice);
  let indent = "";
  const [counts, timers] = [new Map(), new Map()];
  /** @param {unknown[]} values */
  function log(...values) {
    const hasObject = values.some((value) => typeof value === "object");
    const text = hasObject ? format(...values).replace(STACK, "") : format(...values);
    if (UNSEEN.test(text))
      notice("The lab cannot show a function’s source or an iterator’s items.");
    write(indent + text.replaceAll("\n", `\n${indent}`));
  }
  /** @param {unknown[]} title */
  function group(...title) {
    if (title.length) log(...title);
    indent += "  ";
  }
  function timeLog(label = "default", /** @type {unknown[]} */ ...more) {
    if (!timers.has(label)) return notice(`No such label '${label}' for console.time().`);
    const ms = performance.now() - timers.get(label);
    log(
      "%s: %s",
      label,
      ms < 1000 ? `${Number(ms.toFixed(3))}ms` : `${(ms / 1000).toFixed(3)}s`,
      ...more,
    );
  }
  return {
    ...Object.fromEntries(["log", "info", "warn", "error", "debug", "dirxml"].map((n) => [n, log])),
    group,
    groupCollapsed: group,
    groupEnd() {
      indent = indent.slice(2);
    },
    dir: (value, options) => log("%s", inspect(value, options).replace(STACK, "")),
    table: (data, columns) =>
      Object(data) === data ? log("%s", table(data, columns, inspect)) : log(data),
    trace: (...values) => log(`Trace${values.length ? ":" : ""}`, ...values),
    assert(holds, ...values) {
      if (!holds) log("%s", `Assertion failed${values.length ? `: ${format(...values)}` : ""}`);
    },
    count(label = "default") {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      log("%s: %d", label, counts.get(label));
    },
    countReset: (label = "default") => void counts.delete(label),
    time: (label = "default") => void timers.set(label, performance.now()),
    timeLog,
    timeEnd(label = "default") {
      timeLog(label);
      timers.delete(label);
    },
  };
}
