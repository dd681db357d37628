// @ts-nocheck
// The loader of every page that microtick builds: starts Python, then runs the app's main.py.
import { openPythonWorker, openWorker } from "../workers/open.js";
import { startTrack, startWarnings } from "./devtools.js";
import { blobOf, isEmbedded, serveAssets, urlOf } from "./embedded.js";
import names from "./files.json";
import { startPython } from "./python.js";
import { develop, showFailure, showOverPage, showProgress, tidy } from "./status.js";

const config = JSON.parse(document.getElementById("microtick-config").textContent);
const locate = async (name) =>
  isEmbedded ? urlOf(names.folder + name) : new URL(name, import.meta.url).href;
const find = (name) => (isEmbedded ? blobOf(names.folder + name) : locate(name));
const FOR_A_WORKER = [names.pyodide, names.engine, names.wasm, names.stdlib, names.library];

// Private: for the talk, the benchmarks and the tests.
const host = {
  startWorker: () => openPythonWorker(find, names.worker, FOR_A_WORKER, config),
  openWorker: (name) => openWorker(find, name),
  load: async (name) => import(await locate(`${name}.js`)),
};
globalThis.microtickHost = host;

const ENTER_APP = `
import __main__, ast, os, sys
os.makedirs("/app", exist_ok=True)
os.chdir("/app")
sys.path.insert(0, "/app")`;
// As Python runs a script, but with top-level await. runPythonAsync alone would also wait for the
// last expression's value, such as a task that never ends, and would dedent lines inside strings.
const RUN_MAIN = `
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
    startTrack(pyodide);
    pyodide.setStderr({ batched: (line) => reportError(new Error(line)) });
  }
  if (config.warnings) {
    startWarnings(pyodide, (message) => {
      console.warn(message);
      if (config.version) showOverPage(message, "warning");
    });
  }
  const script = ENTER_APP + (config.main === false ? "" : RUN_MAIN); // browser tests import it
  await pyodide.runPythonAsync(script, { globals: pyodide.toPy({}), filename: "<microtick>" });
  document.documentElement.dataset.state = "ready";
}

const started = start();
started.catch((error) => {
  console.error(error);
  host.failure = tidy(error.message ?? String(error));
  showFailure(host.failure);
});

// JSON would turn these into null or drop them, and the option would take its default.
function onlyJson(key, value) {
  const lost =
    typeof value === "number"
      ? !Number.isFinite(value)
      : /function|symbol|bigint/.test(typeof value);
  if (lost)
    throw new Error(
      `${key} cannot be ${String(value).slice(0, 60)}. Give text, true or false, or a finite number.`,
    );
  return value;
}

if (config.experiments) {
  globalThis.microtick = {
    async run(name, options = {}) {
      await started;
      const { run_as_json } = host.pyodide.pyimport(config.experiments);
      const { result, error } = JSON.parse(
        await run_as_json(JSON.stringify([name, options], onlyJson)),
      );
      if (error) throw new Error(error);
      return result;
    },
  };
}
