// Runs before a page's own scripts. `readyAt` is a promise of the time at which it became ready.
Object.assign(globalThis, {
  // In a prerendered page, the first paint is that of the app's own view.
  firstViewAt: () => performance.getEntriesByName("first-contentful-paint")[0]?.startTime ?? 0,
  async bytesUntilReady() {
    const ready = await /** @type {any} */ (globalThis).readyAt;
    const entries = ["navigation", "resource"].flatMap((type) =>
      performance.getEntriesByType(type),
    );
    const early = /** @type {any[]} */ (entries).filter(({ startTime }) => startTime < ready - 1);
    return early.reduce((sum, { transferSize }) => sum + transferSize, 0);
  },
  readyAt: new Promise((resolve, reject) => {
    new MutationObserver(() => {
      const { state } = document.documentElement.dataset;
      if (state === "ready") resolve(performance.now());
      if (state === "failed") reject(new Error("the page could not start"));
    }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
    setTimeout(reject, 120_000, new Error("the page was not ready in two minutes"));
  }),
});
