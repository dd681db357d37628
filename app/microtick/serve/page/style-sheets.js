// Replaces a style sheet in the running page.
import { pathOf } from "./reads.js";

/** Those that stay only until their successor has loaded. @type {WeakSet<Node>} */
const replaced = new WeakSet();

/** Whether the sheet is that file, or imports it. @type {(sheet: CSSStyleSheet | null, path: string) => boolean} */
function holds(sheet, path) {
  if (!sheet) return false;
  if (sheet.href && pathOf(sheet.href) === path) return true;
  if (sheet.href && pathOf(sheet.href) === undefined) return false; // another site's is closed to us
  return [...sheet.cssRules].some(
    (rule) => rule instanceof CSSImportRule && holds(rule.styleSheet, path),
  );
}

/**
 * False if the page has no such style sheet, or if the file is gone.
 * @type {(path: string, digest?: string) => boolean}
 */
export function swapStyleSheet(path, digest) {
  if (!digest) return false;
  const links = [...document.querySelectorAll("link")].filter(
    (link) => !replaced.has(link) && holds(link.sheet, path),
  );
  for (const link of links) {
    const url = new URL(link.href);
    url.searchParams.set("v", digest);
    const next = Object.assign(link.cloneNode(), { href: url.href });
    // The old one stays meanwhile, so that the page is never without its styles.
    for (const type of ["load", "error"]) next.addEventListener(type, () => link.remove());
    replaced.add(link);
    link.after(next);
  }
  return links.length > 0;
}
