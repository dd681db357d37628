// A worker with Python and microtick. The first message brings the runtime's files. Each later
// one is `{ call: "module.function", argument }`. The function gets that string and a `send`.
import { startPython } from "./python.js";

let started;

async function start({ config, files }) {
  const locate = (name) =>
    files[name] instanceof Blob ? URL.createObjectURL(files[name]) : files[name];
  const { pyodide } = await startPython({ config, archives: ["microtick.zip"], locate });
  globalThis.microtickHost = { pyodide };
  return pyodide;
}

globalThis.onmessage = async ({ data }) => {
  try {
    started ??= start(data);
    const pyodide = await started;
    if (!data.call) return postMessage(JSON.stringify({ started: true }));
    const fn = pyodide.pyimport(data.call);
    try {
      fn(data.argument, (message) => postMessage(message));
    } finally {
      fn.destroy();
    }
  } catch (error) {
    postMessage(JSON.stringify({ crashed: error.message ?? String(error) }));
  }
};
