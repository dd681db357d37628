// Starts the tools that run in a microtick page's Python. A built app holds none, so their
// sources are sent.

/**
 * @param {{causes: string, profiler: string}} sources
 * @returns {() => {causes: object[], python: unknown[]}} stops them, and gives what they found
 */
export default function ({ causes, profiler }) {
  const SAMPLE_EVERY_MS = 4;
  const python = /** @type {any} */ (globalThis).microtickHost?.pyodide;
  let due = 0;
  let polls = 0;
  /** @param {number} signal */
  const make_buffer = (signal) => ({
    get 0() {
      if (++polls % 4 || performance.now() < due) return 0;
      due = performance.now() + SAMPLE_EVERY_MS;
      return signal;
    },
    set 0(_) {},
  });

  /** @type {(name: string, source: string) => () => any[]} */
  function start(name, source) {
    const globals = python?.toPy({ __name__: `microtick.devtools.${name}`, make_buffer });
    try {
      const stop = python.runPython(source, { globals });
      return () => {
        try {
          return JSON.parse(stop());
        } catch {
          return []; // Python has crashed
        } finally {
          stop.destroy();
        }
      };
    } catch {
      return () => []; // no microtick, or another version of it
    } finally {
      globals?.destroy();
    }
  }

  const stopCauses = start("causes", `${causes}\nrecord_causes()`);
  const stopProfiler = start("profiler", `${profiler}\nstart(make_buffer)`);
  return () => ({ python: stopProfiler(), causes: stopCauses() });
}
