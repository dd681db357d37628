// Which of the app's files this page has read, or has tried to. Paths are from the app's folder.

/** @type {Set<string>} */
const requested = new Set();
/** Files and folders. @type {Set<string>} */
const opened = new Set();
let hasWorker = false;

/** @type {(address: string) => string | undefined} */
export function pathOf(address) {
  const { origin, pathname } = new URL(address);
  if (origin !== location.origin) return;
  const path = pathname.replace(/\/$/, "/index.html").slice(1);
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function trackRequests() {
  new PerformanceObserver((entries) => {
    for (const { name } of entries.getEntries()) requested.add(pathOf(name) ?? "");
  }).observe({ type: "resource", buffered: true });
}

/** @param {import("../../loader/app.js").Host} host */
export function trackPython(host) {
  const { FS, PATH } = host.pyodide;
  const { open } = FS;
  FS.open = (/** @type {unknown} */ path, /** @type {unknown[]} */ ...rest) => {
    const whole = typeof path === "string" ? PATH.normalize(path).replace(/\/$/, "") : "";
    if (whole.startsWith("/app/")) opened.add(whole.slice("/app/".length));
    return open.call(FS, path, ...rest);
  };
  const { startWorker } = host;
  if (!startWorker) return;
  host.startWorker = () => {
    hasWorker = true;
    return startWorker();
  };
}

/** @param {string} path */
export const wasRequested = (path) => requested.has(path);

/** A worker may have read any file. @param {string} path */
export const wasOpened = (path) => hasWorker || opened.has(path);
