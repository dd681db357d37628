// Node loads this before the trial. Whatever reads the time, in Python or in C, ends in one of these
// functions that Pyodide's WebAssembly imports. This counts their calls in `clockReadings`.

const CLOCKS = [
  "clock_time_get",
  "emscripten_date_now",
  "emscripten_get_now",
  "emscripten_performance_now",
];
const instantiate = /** @type {Function} */ (WebAssembly.instantiate);
const counter = Object.assign(globalThis, { clockReadings: 0 });

/** @type {(module: any, imports?: any) => any} */
WebAssembly.instantiate = (module, imports) => {
  if (imports?.wasi_snapshot_preview1) {
    Object.assign(WebAssembly, { instantiate }); // compiled packages get these same imports
    for (const name of CLOCKS) {
      const read = imports.env[name];
      /** @param {unknown[]} args */
      const counting = (...args) => {
        counter.clockReadings++;
        return read(...args);
      };
      imports.env[name] = Object.assign(counting, read); // which has its signature
    }
  }
  return instantiate(module, imports);
};
