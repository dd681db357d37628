// Follows the app's files: swaps a style sheet in, and reloads for a file that the page has read.
import names from "../../loader/files.json";
import { savePageState, trackPageState } from "./page-state.js";
import { trackRequests, wasOpened, wasRequested } from "./reads.js";
import { swapStyleSheet } from "./style-sheets.js";
import { allSent } from "./terminal.js";

const POLL_MS = 400;

/** @param {string} address */
const read = async (address) => (await fetch(new URL(address, import.meta.url))).text();

/** @returns {Promise<Config>} */
async function newestConfig() {
  const page = new DOMParser().parseFromString(await read("/"), "text/html");
  return JSON.parse(page.getElementById("microtick-config")?.textContent ?? "");
}

/** @type {(before?: Record<string, unknown>, after?: Record<string, unknown>) => string[]} */
const changed = (before = {}, after = {}) =>
  Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);

/** All but the app's own files: index.html, the dependencies, packages and js_modules. @param {Config} config */
const foundation = ({ page, files }) =>
  JSON.stringify([
    page,
    Object.entries(files).filter(([name]) => name !== names.app && !name.startsWith(names.data)),
  ]);

/**
 * Python keeps the files of the page's own build, so it may read an old one long after the change.
 * @type {(loaded: Config, newest: Config) => boolean}
 */
function pythonIsStale({ python: before = {} }, { python: after = {} }) {
  return changed(before, after).some((path) => {
    if (wasOpened(path)) return true;
    // Python may have missed a new file: in an import, or in a list of its folder.
    const folder = path.split("/").slice(0, -1).join("/");
    return !(path in before && path in after) && (path.endsWith(".py") || wasOpened(folder));
  });
}

/** @param {Config} loaded */
export function followChanges(loaded) {
  trackRequests();
  trackPageState();
  let newest = loaded;

  async function mustReload() {
    if ((await read(names.version)) !== newest.version) {
      const before = newest;
      newest = await newestConfig();
      if (newest.problem || document.documentElement.dataset.state === "failed") return true;
      if (foundation(newest) !== foundation(loaded)) return true;
      for (const path of changed(before.assets, newest.assets))
        if (!swapStyleSheet(path, newest.assets[path]) && wasRequested(path)) return true;
    }
    return pythonIsStale(loaded, newest);
  }

  async function poll() {
    // While the server is away, the page stays as it is.
    if (!(await mustReload().catch(() => false))) return void setTimeout(poll, POLL_MS);
    await Promise.race([allSent(), new Promise((done) => setTimeout(done, POLL_MS))]);
    savePageState();
    location.reload();
  }
  poll();
}
