// @ts-nocheck
// Spells what a program logs.
export function spell(value) {
  if (value instanceof Promise) return "Promise";
  if (typeof value !== "object" || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value) ?? String(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}
