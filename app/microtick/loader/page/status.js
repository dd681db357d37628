// @ts-nocheck
// Shows what has gone wrong, in the page's own element if it has one.
import { ofThePage } from "./indicators.js";

// The loader's own frames stand above those of a user's main.py, and tell the user nothing.
export const tidy = (message) =>
  message
    .replace(/ {2}File "([^"]*_pyodide\/_base\.py|<microtick>)".*\n( {4}.*\n)*/g, "")
    .replace(
      /^(FileNotFoundError|ModuleNotFoundError): (?!.*\.gitignore).*/m,
      "$&. A file that .gitignore names is published only if the setting `include` lists it.",
    );

// An error's box lies at the bottom. A warning's is smaller, and lets clicks through to the page.
const BOXES = {
  error: "inset: auto 1rem 1rem; max-height: 70vh; border-color: #ff6b6b",
  warning:
    "inset: auto 1rem 1rem auto; max-width: min(46rem, 90vw); max-height: 40vh; border-color: #f0c35a; pointer-events: none",
};

export function showOverPage(message, kind = "error") {
  let box = document.getElementById(`microtick-${kind}`);
  if (!box) {
    box = Object.assign(document.createElement("pre"), { id: `microtick-${kind}`, role: "alert" });
    // Through the style object, which a Content-Security-Policy allows.
    box.style.cssText = `position: fixed; z-index: ${kind === "error" ? 2147483647 : 2147483646};
      margin: 0; overflow: auto; padding: 1rem 1.25rem; border-left: 6px solid;
      border-radius: 8px; background: #1d1b22; color: #fff; white-space: pre-wrap;
      font: 14px/1.5 ui-monospace, monospace; box-shadow: 0 8px 40px #0008; ${BOXES[kind]}`;
    const close = Object.assign(document.createElement("button"), { textContent: "Close" });
    close.style.cssText = "float: right; pointer-events: auto";
    close.onclick = () => box.remove();
    box.append(close);
    document.body.append(box);
  }
  if (box.childNodes.length <= 20) box.append(`${tidy(message)}\n`);
}

export function showFailure(message) {
  document.documentElement.dataset.state = "failed";
  const { status } = ofThePage();
  if (status?.checkVisibility?.()) status.textContent = message;
  else showOverPage(message);
}
