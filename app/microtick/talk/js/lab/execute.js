// @ts-nocheck
// Turns a program into a function, on its own line numbers, and spells what it logs.
const NAME = "program.js";

export function compile(source, names = []) {
  // biome-ignore lint/security/noGlobalEval: running the visitor's program is the purpose
  return globalThis.eval(`(async function (${names}) {${source}\n})\n//# sourceURL=${NAME}`);
}

export function lineOf(error) {
  return Number(String(error?.stack).match(/program\.js:(\d+)/)?.[1]) || null;
}

export function spell(value) {
  if (value instanceof Promise) return "Promise";
  if (typeof value !== "object" || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value) ?? String(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}
