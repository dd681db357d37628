// @ts-nocheck
// The script of a worker with Python and microtick.
import { answerCalls } from "../workers/answer.js";
import names from "./files.json";
import { startPython } from "./python.js";

answerCalls(async ({ config, files }) => {
  const locate = (name) =>
    files[name] instanceof Blob ? URL.createObjectURL(files[name]) : files[name];
  const { pyodide } = await startPython({ config, archives: [names.library], locate });
  globalThis.microtickHost = { pyodide };
  return pyodide;
});
