// Reads index.html and the pages of two visits, as JSON, and prints the page that they agree on.
// In a view, a text that differs becomes "…", and an attribute or a list of children that differs is
// left out. Elsewhere, what index.html had is put back.
import { keepFirstLineEnds, VIEW } from "./capture.mjs";

/** @type {any} */
const { process } = globalThis;
const { createRequire } = await import(String("node:module"));
const { JSDOM, VirtualConsole } = createRequire(import.meta.url)(process.argv[2]);
const MOST_NAMED = 5;

/** @type {Set<string>} */
const differences = new Set();

/** @param {Element} element */
function nameOf({ localName, id, textContent }) {
  const start = textContent?.trim().replace(/\s+/g, " ").slice(0, 20);
  return id ? `#${id}` : `<${localName}>${start ? ` "${start}"` : ""}`;
}
/** @param {Element} element */
const shapeOf = (element) => [...element.childNodes].map(({ nodeName }) => nodeName).join();

/** @type {(first: Element, second: Element, written?: Element) => void} */
function mergeAttributes(first, second, written) {
  for (const name of new Set([first, second].flatMap((each) => each.getAttributeNames()))) {
    if (first.getAttribute(name) === second.getAttribute(name)) continue;
    const original = written?.getAttribute(name);
    if (typeof original === "string") first.setAttribute(name, original);
    else first.removeAttribute(name);
    differences.add(`${name} of ${nameOf(first)}`);
  }
}

/** Changes `first`. Within a view there is no `written`. @type {(first: any, second: any, written?: any) => void} */
function merge(first, second, written) {
  mergeAttributes(first, second, written);
  if (first.innerHTML === second.innerHTML) return;
  const isStatic = written && !first.hasAttribute(VIEW) && !second.hasAttribute(VIEW);
  const isAlike = shapeOf(first) === shapeOf(second);
  const onlyText = !first.childElementCount;
  if (!isAlike || (isStatic && (onlyText || shapeOf(first) !== shapeOf(written)))) {
    differences.add(nameOf(first));
    first.innerHTML = written?.innerHTML ?? "";
    if (written) first.removeAttribute(VIEW);
    return;
  }
  for (const [at, child] of [...first.childNodes].entries()) {
    const other = second.childNodes[at];
    if (child.tagName) merge(child, other, isStatic ? written.childNodes[at] : undefined);
    else if (child.data !== other.data) {
      differences.add(nameOf(first));
      child.data = first.matches("style, textarea") ? "" : "…";
    }
  }
}

const chunks = [];
for await (const chunk of process.stdin.setEncoding("utf8")) chunks.push(chunk);
const options = { includeNodeLocations: true, virtualConsole: new VirtualConsole() };
const pages = JSON.parse(chunks.join("")).map((/** @type {string} */ p) => new JSDOM(p, options));
const [written, first, second] = pages.map((/** @type {any} */ page) => page.window.document);
merge(first.documentElement, second.documentElement, written.documentElement);
keepFirstLineEnds(first.body);
const named = [...differences].slice(0, MOST_NAMED);
if (differences.size > MOST_NAMED) named.push(`and ${differences.size - MOST_NAMED} more`);
console.log(JSON.stringify({ page: pages[1].serialize(), differences: named }));
