// The runtime's files from a server, or from an earlier visit. Each path holds a digest of its
// file, so no cache can mix two builds. Whatever goes wrong becomes a rejection that names the file.
import names from "../files.json";
import { unlessStalled, watchChunks } from "./stall.js";

const FIRST = [names.wasm, names.stdlib]; // Python starts on these while the others arrive
/**
 * The requests that the page made before this script arrived: see page/first-requests.js. A file that
 * seemed to be kept has no response.
 * @type {Map<string, Promise<Response | undefined>> | undefined}
 */
const early = Reflect.get(globalThis, Symbol.for("microtick.requests"));

/** Whether an archive's files go into the app's folder. @param {string} name */
export const isOfTheApp = (name) => name === names.app || name.startsWith(names.data);

/** @param {Config} config */
export const deferredOf = ({ deferred = {} }) => Object.values(deferred);

/** The archives that the app's code waits for, beside the FIRST. @param {Config} config */
export const archivesOf = (config) =>
  [names.stdlibRest, ...config.archives].filter((name) => !deferredOf(config).includes(name));

/** An import cannot await, so this blocks the page. @param {string} url */
function requestNow(url) {
  const sync = new XMLHttpRequest();
  sync.open("GET", url, false);
  sync.overrideMimeType("text/plain; charset=x-user-defined"); // a page cannot ask for bytes so
  sync.send();
  if (sync.status !== 200) throw new Error(`the server answered ${sync.status} for ${url}.`);
  const text = sync.responseText;
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

/** @type {(name: string, url: string) => Promise<Response>} */
export async function request(name, url) {
  const sent = early?.get(url) ?? fetch(url, { priority: FIRST.includes(name) ? "high" : "low" });
  early?.delete(url);
  const response = await sent
    .then((answer) => answer ?? fetch(url))
    .catch((error) => {
      throw new Error(`${name} could not be loaded: ${error.message}.`);
    });
  if (response.ok) return response;
  throw new Error(`${name} is missing: the server answered ${response.status} for ${url}.`);
}

/**
 * @param {Config} config
 * @param {URL} site
 * @param {import("./store.js").Store} store
 * @param {(fraction: number) => void} onProgress
 * @returns {Files & {fetchDeferred(): void}}
 */
export function download(config, site, store, onProgress) {
  const wanted = [...FIRST, ...archivesOf(config)];
  /** @param {string} name */
  const pathOf = (name) => config.files[name]?.path ?? names.folder + name;
  /** @param {string} name */
  const url = async (name) => new URL(pathOf(name), site).href;
  let arrived = 0;
  const total = wanted.reduce((sum, name) => sum + config.files[name].bytes, 0);
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let compiling;

  /** @type {(name: string, bytes: number) => void} */
  function progress(name, bytes) {
    if (!wanted.includes(name)) return;
    arrived += bytes;
    onProgress(arrived / total);
  }

  /** Some hosts limit the size of a file, so a large one comes in parts. @param {string} name */
  async function fetchPacked(name) {
    let { readable, writable } = new DecompressionStream("gzip");
    if (name === names.wasm) {
      const [forTheCompiler, rest] = readable.tee();
      const headers = { "content-type": "application/wasm" };
      compiling = WebAssembly.compileStreaming(new Response(forTheCompiler, { headers }));
      compiling.catch(() => {}); // `compile` reports it
      readable = rest;
    }
    const damaged = () => {
      throw new Error(`${name} is damaged or missing, or its download broke off. Reload the page.`);
    };
    async function feed() {
      for (const path of [pathOf(name), ...(config.files[name].more ?? [])]) {
        const { body } = await request(name, new URL(path, site).href);
        const watched = body?.pipeThrough(watchChunks((bytes) => progress(name, bytes)));
        await watched?.pipeTo(writable, { preventClose: true }).catch(damaged);
      }
      await writable.close().catch(damaged);
    }
    const [buffer] = await Promise.all([
      new Response(readable).arrayBuffer().catch(damaged),
      feed(),
    ]);
    return new Uint8Array(buffer);
  }

  /** @param {string} name */
  async function load(name) {
    const kept = await store.get(pathOf(name));
    if (kept) {
      progress(name, config.files[name].bytes);
      return kept;
    }
    const bytes = await unlessStalled(name, fetchPacked(name));
    store.put(pathOf(name), bytes);
    return bytes;
  }

  const loading = new Map(wanted.map((name) => [name, load(name)]));
  for (const file of loading.values()) file.catch(() => {}); // `bytes` reports it
  /** @param {string} name */
  const fileOf = (name) => loading.get(name) ?? load(name);

  /** The deferred archives that are here. @type {Map<string, Uint8Array<ArrayBuffer>>} */
  const here = new Map();

  /** If it fails, the next call tries again. @param {string} name */
  function loadDeferred(name) {
    const known = here.get(name);
    const file = known ? Promise.resolve(known) : fileOf(name);
    loading.set(name, file);
    file.then(
      (bytes) => here.set(name, bytes),
      () => loading.delete(name),
    );
    return file;
  }

  return {
    url,
    compile: (bytes) => compiling ?? WebAssembly.compile(bytes),
    fetchDeferred: () => deferredOf(config).forEach(loadDeferred),
    async deferred(name) {
      const kept = await store.get(pathOf(name));
      if (kept) here.set(name, kept);
      return () => {
        const bytes = here.get(name);
        return [bytes ?? requestNow(new URL(pathOf(name), site).href), !bytes];
      };
    },
    find(name) {
      if (deferredOf(config).includes(name)) return loadDeferred(name);
      return wanted.includes(name) ? fileOf(name) : url(name);
    },
    bytes(name) {
      const file = fileOf(name);
      // Workers need it, though the browser may evict its caches and the server may go away.
      if (!config.workers) loading.delete(name);
      // Python writes to the app's files in place, and a worker must get them as they were built.
      return config.workers && isOfTheApp(name) ? file.then((bytes) => bytes.slice()) : file;
    },
  };
}
