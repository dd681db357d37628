// Runs the JavaScript version of one of the signal's steps. It is the page's own code, never typed.

/**
 * Resolves to what it printed, as JSON.
 * @param {string} source
 * @param {Element[]} paragraphs
 */
export async function run(source, paragraphs) {
  /** @type {string[]} */
  const output = [];
  /** @type {(signals: {value: number}[], updates: number) => void} */
  const benchmark = (signals, updates) => {
    const start = performance.now();
    for (const signal of signals) for (let i = 1; i <= updates; i++) signal.value = i;
    queueMicrotask(() => output.push(`${(performance.now() - start).toFixed(0)} ms`));
  };
  new Function("paragraphs", "benchmark", source)(paragraphs, benchmark);
  await Promise.resolve();
  return JSON.stringify(output);
}
