// The loader of every page that microtick builds: starts Python, then runs the app's main.py.
import { blobOf, isEmbedded, serveAssets, urlOf } from "./embedded.js";
import { startPython } from "./python.js";
import { develop, showFailure, showProgress } from "./status.js";

const config = JSON.parse(document.getElementById("microtick-config").textContent);
const locate = async (name) =>
  isEmbedded ? urlOf(`_microtick/${name}`) : new URL(name, import.meta.url).href;

// A worker with a Python of its own (see worker.js). From file://, a module worker starts only
// from a data: URL, and cannot read this page's blob URLs, so it is sent the blobs themselves.
async function startWorker() {
  const names = [
    "pyodide.js",
    "pyodide.asm.js",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "microtick.zip",
  ];
  const files = {};
  for (const name of names)
    files[name] = await (isEmbedded ? blobOf(`_microtick/${name}`) : locate(name));
  const worker = await openWorker("worker.js");
  worker.postMessage({ config, files });
  return worker;
}

async function openWorker(name) {
  const source = isEmbedded && (await (await blobOf(`_microtick/${name}`)).text());
  const url = source ? `data:text/javascript,${encodeURIComponent(source)}` : await locate(name);
  return new Worker(url, { type: "module" });
}

// Private: for the talk, the benchmarks and the tests.
const host = { startWorker, openWorker, load: async (name) => import(await locate(`${name}.js`)) };
globalThis.microtickHost = host;

// As Python runs a script, but with top-level await. runPythonAsync alone would also wait for the
// last expression's value, such as a task that never ends, and would dedent lines inside strings.
const RUN_MAIN = `
import __main__, ast, os, sys
os.chdir("/app")
sys.path.insert(0, "/app")
__main__.__file__ = path = "/app/main.py"
with open(path, "rb") as file:
    code = compile(file.read(), path, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
if running := eval(code, vars(__main__)):
    await running
`;

async function start() {
  document.documentElement.dataset.state = "loading";
  if (config.version) develop(config.version);
  if (config.problem) throw new Error(config.problem);
  if (isEmbedded) serveAssets();
  const { pyodide, archives } = await startPython({
    config,
    archives: config.archives,
    locate,
    onProgress: showProgress,
  });
  host.pyodide = pyodide;
  const [app, dependencies] = archives;
  if (dependencies) {
    const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]");
    pyodide.unpackArchive(dependencies, "zip", { extractDir });
  }
  pyodide.unpackArchive(app, "zip", { extractDir: "/app" });
  if (config.version) {
    // asyncio only prints the error of a task that nobody awaits.
    pyodide.setStderr({ batched: (line) => reportError(new Error(line)) });
  }
  await pyodide.runPythonAsync(RUN_MAIN, { globals: pyodide.toPy({}), filename: "<microtick>" });
  document.documentElement.dataset.state = "ready";
}

const started = start();
started.catch((error) => {
  console.error(error);
  showFailure(error.message ?? String(error));
});

if (config.experiments) {
  globalThis.microtick = {
    async run(name, options = {}) {
      await started;
      const { run_as_json } = host.pyodide.pyimport(config.experiments);
      const { result, error } = JSON.parse(await run_as_json(JSON.stringify([name, options])));
      if (error) throw new Error(error);
      return result;
    },
  };
}
