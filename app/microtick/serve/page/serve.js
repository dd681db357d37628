// What `microtick serve` adds to its page and its workers. No built app holds this script.
import { showOverPage, tidy } from "../../loader/page/status.js";
import { followChanges } from "./changes.js";
import { restorePageState } from "./page-state.js";
import { trackPython } from "./reads.js";
import { send } from "./terminal.js";

const inPage = "document" in globalThis;

/** @type {(message: string, kind?: string) => void} */
function report(message, kind) {
  send("stderr", tidy(message).trimEnd());
  if (inPage) showOverPage(message, kind);
}

/** @param {string} message */
export const warn = (message) => report(message, "warning");

/**
 * Called before Python starts.
 * @type {(config: Config, host: import("../../loader/app.js").Host) => void}
 */
export function startPage(config, host) {
  addEventListener("error", ({ error, message, filename, lineno }) => {
    const inOwnScript = filename && !filename.startsWith(new URL(".", import.meta.url).href);
    const text = `${error?.message ?? message}`;
    report(inOwnScript && !text.includes('File "') ? `${filename}:${lineno}: ${text}` : text);
  });
  addEventListener("unhandledrejection", ({ reason }) => report(`${reason?.message ?? reason}`));
  const root = document.documentElement;
  new MutationObserver(() => {
    if (root.dataset.state === "ready") restorePageState();
    // The command has itself said why a build failed.
    else if (host.failure && !config.problem) send("stderr", host.failure.trimEnd());
  }).observe(root, { attributeFilter: ["data-state"] });
  followChanges({ ...config });
  // This server lets no browser keep a stale asset, and a check of each would count as a read.
  config.assets = {};
}

/**
 * Called when Python has the app's files, and has run none of them.
 * @param {import("../../loader/app.js").Host} host
 */
export function startPython(host) {
  const { pyodide } = host;
  const python = pyodide.pyimport("microtick.devtools._terminal");
  let source = "";
  python.locate_writes((/** @type {string} */ prefix) => {
    source = prefix;
  });
  pyodide.setStdout({
    /** @param {string} line */
    batched(line) {
      console.log(line);
      send("stdout", source + line);
    },
  });
  let inTraceback = false;
  pyodide.setStderr({
    /** @param {string} line */
    batched(line) {
      console.error(line);
      if (inPage) showOverPage(line);
      // A warning and a traceback name their own lines.
      const starts = line.startsWith("Traceback ");
      const isLocated = starts || inTraceback || /^(\s|$|\/app\/)/.test(line);
      send("stderr", isLocated ? line : source + line);
      inTraceback = starts || (inTraceback && line.startsWith(" "));
    },
  });
  python.take_breakpoints(
    inPage ? (/** @type {string} */ text) => prompt(text) ?? "continue" : undefined,
  );
  if (inPage) trackPython(host);
}
