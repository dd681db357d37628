// Starts Pyodide with microtick and the app, on a page or in a worker.
import libraryModules from "microtick:library";
import { loadPyodide } from "microtick:pyodide";
import { archivesOf, deferredOf, isOfTheApp, request } from "../downloads/runtime.js";
import { unlessStalled } from "../downloads/stall.js";
import names from "../files.json";
import * as snapshots from "../snapshot/heap.js";
import { linkingHooks } from "../snapshot/shared-libraries.js";
import { serveScript } from "./devtools.js";
import { given, RUNTIME_URL } from "./pyodide-fetch.js";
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

/** @type {(pyodide: any, config: Config, archives: Record<string, Uint8Array>) => void} */
function writeFiles({ FS, _api: { sitePackages } }, config, archives) {
  for (const name of onThePath(config).filter((name) => name in archives))
    FS.writeFile(`/lib/${name}`, archives[name], { canOwn: true });
  for (const name of config.archives) {
    if (name === names.dependencies) unzip(FS, archives[name], sitePackages);
    if (isOfTheApp(name)) unzip(FS, archives[name], "/app");
  }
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

/** @param {Omit<Files, "find">} files */
async function compile({ bytes, compile = WebAssembly.compile }) {
  return compile(await bytes(names.wasm)).catch((error) => {
    throw new Error(`${names.wasm} could not be compiled: ${error.message}`);
  });
}

/**
 * For startup/deferred.py. One file and a worker have those archives from the start.
 * @type {(config: Config, files: Omit<Files, "find">) => Promise<(name: string) => [Uint8Array, boolean]>}
 */
async function readerOfDeferred(config, { bytes, deferred }) {
  /** @param {string} name */
  const readerOf = (name) => deferred?.(name) ?? bytes(name).then((whole) => () => [whole, false]);
  const entries = deferredOf(config).map(async (name) => [name, await readerOf(name)]);
  const readers = Object.fromEntries(await Promise.all(entries));
  return (name) => readers[name]();
}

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
 * @param {import("../app.js").Host} host which Python finds in `_microtick_host`
 * @param {Promise<Uint8Array | undefined>} saved a snapshot to start from
 * @param {(take: () => Uint8Array<ArrayBuffer> | undefined) => Promise<void>} [save] is called
 *   after an ordinary start, and may take a snapshot
 */
export async function startPython(config, files, host, saved, save) {
  const engine = unlessStalled(names.engine, files.url(names.engine).then(importEngine));
  const module = compile(files);
  const stdlib = files.bytes(names.stdlib);
  const readNow = readerOfDeferred(config, files);
  const others = archivesOf(config);
  const archives = Promise.all(others.map(async (name) => [name, await files.bytes(name)])).then(
    Object.fromEntries,
  );
  /** @type {Promise<never>} */
  const failure = new Promise((_, fail) => {
    for (const part of [engine, module, stdlib, archives, readNow]) part.catch(fail);
  });

  /** @type {(snapshot?: import("../snapshot/heap.js").Snapshot) => Promise<any>} */
  const load = (snapshot) =>
    new Promise((resolve, fail) => {
      given.stdlib = stdlib;
      /** @param {any} settings */
      async function createPyodideModule(settings) {
        Object.assign(settings, instantiating({ ...settings }, module, fail));
        const emscripten = await (await engine)(settings);
        Object.assign(emscripten, linkingHooks(emscripten));
        await snapshot?.copyInto(emscripten, async (libraries) => {
          // Only these, since Pyodide's start reads the metadata of every package that it finds.
          const dependencies = (await archives)[names.dependencies];
          unzip(emscripten.FS, dependencies, emscripten.API.sitePackages, libraries);
        });
        return emscripten;
      }
      const options = { indexURL: RUNTIME_URL, lockFileContents: config.lock, createPyodideModule };
      loadPyodide({ ...options, ...snapshot?.options }).then(resolve, fail);
    });

  async function restore() {
    const snapshot = await saved;
    if (!snapshot) return;
    const pyodide = await load(snapshots.open(snapshot));
    writeFiles(pyodide, config, await archives);
    run(pyodide, "from microtick.startup import snapshot; snapshot.after_restore()");
    return pyodide;
  }

  /** @param {any} pyodide */
  function takeSnapshot(pyodide) {
    const statements = JSON.stringify(config.imports ?? []);
    try {
      run(pyodide, `from microtick.startup import snapshot; snapshot.import_ahead(${statements})`);
      return snapshots.take(pyodide);
    } catch (error) {
      console.warn("microtick could not save a snapshot, so the next start is no faster.", error);
    }
  }

  async function startAfresh() {
    const pyodide = await load().catch(async (error) => {
      await Promise.all([engine, module, stdlib]);
      throw new Error(`Python did not start. Is ${names.stdlib} whole? ${error.message ?? error}`);
    });
    writeFiles(pyodide, config, await archives);
    const [rest, ...others] = onThePath(config).map((name) => `"/lib/${name}"`);
    run(pyodide, `import sys; sys.path.insert(2, ${rest}); sys.path += [${others}]`);
    run(pyodide, `import ${config.preload}`);
    if (config.deferred) {
      const deferred = JSON.stringify(config.deferred);
      run(pyodide, `from microtick.startup import deferred; deferred.install(${deferred})`);
    }
    const ahead = `${pyodide._api.sitePackages}/load-ahead.json`; // too large to compile in an import
    if (pyodide.FS.analyzePath(ahead).exists)
      for (const path of JSON.parse(pyodide.FS.readFile(ahead, { encoding: "utf8" })))
        await pyodide._api.loadDynlib(path);
    run(pyodide, `import os, sys; os.chdir("/app"); sys.path.insert(0, "/app")`);
    await save?.(() => takeSnapshot(pyodide));
    return pyodide;
  }

  async function start() {
    const restored = await restore().catch((error) =>
      console.warn("microtick could not restore its snapshot, and starts the ordinary way.", error),
    );
    const pyodide = restored ?? (await startAfresh());
    Object.assign(host, { pyodide, restored: Boolean(restored) });
    pyodide.registerJsModule("_microtick_host", { libraryModules, host, readNow: await readNow });
    if (config.version) (await serveScript()).startPython(host);
  }

  return Promise.race([start(), failure]);
}
