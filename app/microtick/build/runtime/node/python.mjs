// @ts-nocheck
// Runs one Python script on Pyodide under Node. The folder `work` is its /job.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";

// Node 20 can abort ("unreachable code") when it deoptimises a call into Python that it has inlined.
if (process.versions.node.startsWith("20.")) setFlagsFromString("--no-turbo-inline-js-wasm-calls");

const settings = JSON.parse(process.argv[2]);
globalThis.require = createRequire(import.meta.url);
globalThis.importFile = (path) => import(pathToFileURL(path));
globalThis.scriptArguments = JSON.stringify(process.argv.slice(3));

try {
  const { loadPyodide } = await globalThis.importFile(settings.pyodide);
  const pyodide = await loadPyodide({
    // Pyodide would read its folder from a stack trace, and drop the parentheses in its name.
    indexURL: dirname(settings.pyodide),
    stdLibURL: settings.stdlib,
    lockFileContents: settings.lock,
    env: settings.env,
  });
  if (settings.stdlibRest) {
    pyodide.FS.writeFile("/lib/rest.zip", readFileSync(settings.stdlibRest));
    pyodide.runPython("import sys; sys.path.insert(2, '/lib/rest.zip')");
  }
  pyodide.mountNodeFS("/job", settings.work);
  for (const path of settings.paths) {
    pyodide.unpackArchive(new Uint8Array(readFileSync(path)), "zip", { extractDir: "/tools" });
  }
  pyodide.runPython("import os, sys; os.chdir('/job'); sys.path.insert(0, '/tools')");
  pyodide.FS.writeFile("/tmp/script.py", readFileSync(settings.script));
  await pyodide.runPythonAsync(`
    import runpy
    main = runpy.run_path("/tmp/script.py")["main"]
    await main()`);
} catch (error) {
  console.error(error.message ?? error);
  process.exitCode = 1;
}
