// @ts-nocheck
// Starts Pyodide with microtick on its path, on a page or in a worker. Everything loads at once,
// and whatever goes wrong becomes a rejection that names the file: Pyodide itself would wait.
import halves from "microtick:halves";
import files from "./files.json";

const { wasm: WASM, stdlib: STDLIB } = files;
const STALLED_MS = 45_000;

function check(name, response, type) {
  if (!response.ok) throw new Error(`${name} is missing: the server answered ${response.status}.`);
  const served = response.headers.get("content-type") ?? "no type";
  if (type && !served.includes(type)) {
    throw new Error(`${name} has the wrong MIME type: it is served as ${served}, not ${type}.`);
  }
  return response;
}

async function request(name, pending, type) {
  const response = await Promise.resolve(pending).catch((error) => {
    throw new Error(`${name} could not be loaded: ${error.message}.`);
  });
  return check(name, response, type);
}

async function importModule(name, url) {
  try {
    return await import(url);
  } catch (error) {
    await request(name, fetch(url), "javascript");
    throw new Error(`${name} could not be run: ${error.message}`);
  }
}

async function fetchArchive(name, url) {
  const bytes = new Uint8Array(await (await request(name, fetch(url))).arrayBuffer());
  // A zip with no comment ends in a record of 22 bytes, which one that was cut short lacks.
  if (String.fromCharCode(...bytes.subarray(-22, -18)) !== "PK\x05\x06") {
    throw new Error(`${name} is damaged: it is not a whole zip file.`);
  }
  return bytes;
}

// Pyodide fetches its WebAssembly itself, and only logs a failure. This watches that one call.
function watchWasm(onBytes, onFailure) {
  const original = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (pending, imports) => {
    WebAssembly.instantiateStreaming = original;
    try {
      const response = await request(WASM, pending, "application/wasm");
      const counter = new WritableStream({ write: (chunk) => onBytes(chunk.length) });
      response.clone().body.pipeTo(counter).catch(onFailure);
      return await original(response, imports).catch((error) => {
        throw new Error(`${WASM} could not be compiled: ${error.message}`);
      });
    } catch (error) {
      onFailure(error);
      throw error;
    }
  };
}

// `locate(name)` gives a runtime file's URL. `onProgress` gets the fraction that has arrived.
export async function startPython({ config, archives, locate, onProgress = () => {} }) {
  globalThis.microtickModules = halves;
  let fail;
  const failure = new Promise((_, reject) => {
    fail = reject;
  });
  let arrived = 0;
  let watchdog;
  const progress = (bytes) => {
    arrived += bytes;
    onProgress(arrived / config.wasmBytes);
    clearTimeout(watchdog);
    if (fail)
      watchdog = setTimeout(fail, STALLED_MS, new Error("Loading has stalled. Reload the page."));
  };

  async function start() {
    progress(0);
    const names = [files.pyodide, files.engine, WASM, STDLIB, ...archives];
    const [loader, engine, wasm, stdlib, ...urls] = await Promise.all(names.map(locate));
    const module = importModule(files.engine, engine);
    const loaded = Promise.all(archives.map((name, i) => fetchArchive(name, urls[i])));
    for (const promise of [module, loaded]) promise.catch(fail);
    const { loadPyodide } = await importModule(files.pyodide, loader);
    watchWasm(progress, fail);
    const pyodide = await loadPyodide({
      // Pyodide appends the file's name. After a blob's URL, that is a harmless fragment.
      indexURL: wasm.startsWith("blob:") ? `${wasm}#` : new URL(".", wasm).href,
      stdLibURL: stdlib,
      lockFileContents: config.lock,
      createPyodideModule: async (settings) => (await module).default(settings),
    }).catch(async (error) => {
      await fetchArchive(STDLIB, stdlib);
      throw new Error(`Python did not start. Is ${STDLIB} whole? ${error.message ?? error}`);
    });
    const [library, ...rest] = await loaded;
    pyodide.FS.writeFile(`/lib/${files.library}`, library);
    pyodide.runPython(`import sys; sys.path.append('/lib/${files.library}')`);
    return { pyodide, archives: rest };
  }

  try {
    return await Promise.race([start(), failure]);
  } finally {
    fail = null;
    clearTimeout(watchdog);
  }
}
