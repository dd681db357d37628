// Starts Python for a page, and runs the app's main.py.
import { keepScripts, openPythonWorker } from "../workers/open.js";
import { ASSETS_KEY, refreshAssets } from "./downloads/assets.js";
import { importModule, preloadModules } from "./downloads/js-modules.js";
import { archivesOf, deferredOf, download } from "./downloads/runtime.js";
import { openStore } from "./downloads/store.js";
import names from "./files.json";
import { blameTheBrowser } from "./page/browsers.js";
import { onThePath, startPython } from "./python/start.js";
import { keepBytecode } from "./snapshot/bytecode.js";
import * as snapshots from "./snapshot/heap.js";

// As Python runs a script, but with top-level await. runPythonAsync alone would also wait for the
// last expression's value, such as a task that never ends, and would dedent lines inside strings.
const RUN_MAIN = `
import __main__, ast
__main__.__file__ = path = "/app/main.py"
with open(path, "rb") as file:
    code = compile(file.read(), path, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
if running := eval(code, vars(__main__)):
    await running
`;
const PYODIDE_FILES = [names.engine, names.wasm, names.stdlib];

/** @param {any} pyodide */
export const runMain = (pyodide) =>
  pyodide.runPythonAsync(RUN_MAIN, { globals: pyodide.toPy({}), filename: "<microtick>" });

/**
 * Python cannot be used again after a fault in WebAssembly itself, or after `os._exit`.
 * @type {(pyodide: any, show: (message: string) => void) => void}
 */
export function onCrash(pyodide, show) {
  pyodide._api.on_fatal = (/** @type {any} */ error) =>
    show(`Python has stopped, so this page no longer works. Reload it.\n${error.message ?? error}`);
}

/**
 * Private: for the library and its pytest plugin.
 * @typedef {object} Host
 * @property {any} [pyodide]
 * @property {string} [failure]
 * @property {boolean} [restored] whether Python started from a snapshot
 * @property {() => Promise<Worker>} [startWorker]
 * @property {string[]} [moduleNames] the app's js_modules
 * @property {(name: string) => Promise<object>} [importModule]
 */

/**
 * @param {Config} config
 * @param {Host} host is filled in
 * @param {Files} files
 * @param {{store: import("./downloads/store.js").Store, key: string, site: URL}} [keeping] on a server: where the snapshot is kept
 */
export async function startFrom(config, host, files, keeping) {
  const saved = Promise.resolve(keeping?.store.get(keeping.key));
  /** @type {Promise<Uint8Array<ArrayBuffer> | undefined> | undefined} */
  let forWorkers = config.workers ? saved : undefined;
  const needed = [...PYODIDE_FILES, ...archivesOf(config), ...deferredOf(config)];
  let { find } = files;
  host.startWorker = async () => {
    const snapshot = await (forWorkers ?? keeping?.store.get(keeping.key));
    return openPythonWorker(find, names.worker, needed, config, snapshot);
  };
  const { modules = {} } = config;
  host.moduleNames = Object.keys(modules);
  host.importModule = async (name) => importModule(name, config, files, keeping?.site);

  await startPython(config, files, host, saved, async (take) => {
    const bytes = config.workers || (await keeping?.store.isOpen()) ? take() : undefined;
    if (bytes) keeping?.store.put(keeping.key, bytes);
    if (config.workers) forWorkers = Promise.resolve(bytes);
  });
  if (config.workers && keeping) find = keepScripts(find, [names.engine, names.worker]);
}

/**
 * @param {Config} config
 * @param {Host} host
 * @param {URL} site
 * @param {(fraction: number) => void} onProgress
 * @param {(stale: import("./downloads/assets.js").Stale) => unknown} replaceStale
 * @returns {Promise<() => void>} to call once the app is ready: it fetches what can wait
 */
export async function startFromServer(config, host, site, onProgress, replaceStale) {
  const store = openStore(site);
  const files = download(config, site, store, onProgress);
  // What a snapshot and kept byte code are made from, and the loader that wrote them.
  const parts = [...PYODIDE_FILES, ...onThePath(config), names.dependencies];
  const build = [...parts.map((name) => config.files[name]?.path), import.meta.url];
  const key = names.folder + snapshots.keyOf(build, config);
  const bytecodeKey = `${names.folder}bytecode?${encodeURIComponent(build.join())}`;
  const useBytecode = keepBytecode(store, bytecodeKey);
  const assets = refreshAssets(config.assets, site, store).then(replaceStale);
  // First, so that a store which is nearly full has room for the new build.
  const paths = Object.values(config.files).map(({ path }) => path);
  store.removeOthers([key, bytecodeKey, ASSETS_KEY, ...paths]);
  await Promise.all([startFrom(config, host, files, { store, key, site }), assets]).catch(
    blameTheBrowser,
  );
  await useBytecode(host.pyodide);
  return () => {
    files.fetchDeferred();
    preloadModules(config, site);
  };
}
