// Starts Pyodide with microtick and the app, on a page or in a worker.
import libraryModules from "microtick:library";
import { loadPyodide } from "microtick:pyodide";
import { serveScript } from "./devtools.js";
import { request } from "./download.js";
import names from "./files.json";
import { given, RUNTIME_URL } from "./pyodide-fetch.js";
import * as snapshots from "./snapshot.js";
import { unlessStalled } from "./stall.js";
import { unzip } from "./unzip.js";

/**
 * The archives that Python imports from in place. A snapshot may hold modules of each.
 * @param {Config} config
 */
export const onThePath = (config) => [
  names.stdlibRest,
  ...[names.library, names.packages].filter((name) => config.archives.includes(name)),
];

/** @type {(pyodide: any, source: string) => void} */
function run(pyodide, source) {
  const [failed, traceback] = pyodide._api.rawRun(`exec(${JSON.stringify(source)}, {})`);
  if (failed) throw new Error(traceback);
}

/** @param {string} url */
async function importEngine(url) {
  try {
    return (await import(url)).default;
  } catch (/** @type {any} */ error) {
    const type = (await request(names.engine, url)).headers.get("content-type") ?? "no type";
    throw new Error(
      type.includes("javascript")
        ? `${names.engine} could not be run: ${error.message}`
        : `${names.engine} has the wrong MIME type: it is served as ${type}, not javascript.`,
    );
  }
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
const compile = (bytes) =>
  WebAssembly.compile(bytes).catch((error) => {
    throw new Error(`${names.wasm} could not be compiled: ${error.message}`);
  });

/**
 * Pyodide only logs a failure of its WebAssembly, and then waits for ever. So that is instantiated
 * here, once Pyodide's own hook has added its imports.
 * @type {(settings: any, module: Promise<WebAssembly.Module>, fail: (error: unknown) => void) => object}
 */
const instantiating = (settings, module, fail) => ({
  /** @type {(imports: any, done: Function) => object} */
  instantiateWasm(imports, done) {
    new Promise((added) => {
      const set = (/** @type {[any, string, any]} */ ...entry) => {
        added(0);
        return Reflect.set(entry[0], entry[1], entry[2]);
      };
      settings.instantiateWasm({ env: new Proxy(imports.env, { set }) });
    })
      .then(async () => done(await WebAssembly.instantiate(await module, imports), await module))
      .catch(fail);
    return {};
  },
});

/**
 * @param {Config} config
 * @param {Omit<Files, "find">} files
 * @param {import("./app.js").Host} host which Python finds in `_microtick_host`
 * @param {Promise<Uint8Array | undefined>} saved a snapshot to start from
 * @param {(pyodide: any) => Promise<void>} [save] called after an ordinary start, before the app is there
 */
export async function startPython(config, files, host, saved, save) {
  const engine = unlessStalled(names.engine, files.url(names.engine).then(importEngine));
  const module = files.bytes(names.wasm).then(compile);
  const stdlib = files.bytes(names.stdlib);
  const others = [names.stdlibRest, ...config.archives];
  const archives = Promise.all(others.map(async (name) => [name, await files.bytes(name)])).then(
    Object.fromEntries,
  );
  /** @type {Promise<never>} */
  const failure = new Promise((_, fail) => {
    for (const part of [engine, module, stdlib, archives]) part.catch(fail);
  });

  /** @type {(options?: object) => Promise<any>} */
  const load = (options) =>
    new Promise((resolve, fail) => {
      given.stdlib = stdlib;
      loadPyodide({
        indexURL: RUNTIME_URL,
        lockFileContents: config.lock,
        createPyodideModule: async (/** @type {any} */ settings) =>
          (await engine)(Object.assign(settings, instantiating({ ...settings }, module, fail))),
        ...options,
      }).then(resolve, fail);
    });

  /** @param {any} pyodide */
  async function addLibraries(pyodide) {
    const bytes = await archives;
    for (const name of onThePath(config))
      pyodide.FS.writeFile(`/lib/${name}`, bytes[name], { canOwn: true });
  }

  async function restore() {
    const snapshot = await saved;
    if (!snapshot) return;
    const pyodide = await load(snapshots.restoring(snapshot));
    await addLibraries(pyodide);
    run(pyodide, snapshots.AFTER_RESTORE);
    return pyodide;
  }

  async function startAfresh() {
    const pyodide = await load().catch(async (error) => {
      await Promise.all([engine, module, stdlib]);
      throw new Error(`Python did not start. Is ${names.stdlib} whole? ${error.message ?? error}`);
    });
    await addLibraries(pyodide);
    const [rest, ...others] = onThePath(config).map((name) => `"/lib/${name}"`);
    run(pyodide, `import sys; sys.path.insert(2, ${rest}); sys.path += [${others}]`);
    run(pyodide, `import ${config.preload}`);
    await save?.(pyodide);
    return pyodide;
  }

  async function start() {
    const restored = await restore().catch(() => {});
    const pyodide = restored ?? (await startAfresh());
    Object.assign(host, { pyodide, restored: Boolean(restored) });
    const bytes = await archives;
    pyodide.registerJsModule("_microtick_host", { libraryModules, host });
    const dependencies = bytes[names.dependencies];
    if (dependencies) unzip(pyodide.FS, dependencies, pyodide._api.sitePackages);
    const ahead = `${pyodide._api.sitePackages}/load-ahead.json`; // too large to compile in an import
    if (pyodide.FS.analyzePath(ahead).exists)
      for (const path of JSON.parse(pyodide.FS.readFile(ahead, { encoding: "utf8" })))
        await pyodide._api.loadDynlib(path);
    for (const name of config.archives)
      if (name === names.app || name.startsWith(names.data)) unzip(pyodide.FS, bytes[name], "/app");
    run(pyodide, `import os, sys; os.chdir("/app"); sys.path.insert(0, "/app")`);
    if (config.version) (await serveScript()).startPython(host);
  }

  return Promise.race([start(), failure]);
}
