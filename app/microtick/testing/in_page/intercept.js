// Intercepts the work that a page schedules, so that a measurement can wait for it.

/**
 * @param {Map<unknown, number>} due gets the time of each thing that is still to come
 * @param {(posted?: boolean) => void} noteActivity called when a timer fires, or a task is posted
 * @param {() => void} inFrame called before each of the page's frame callbacks
 * @param {(root: Node) => void} watch called with each new shadow root
 * @returns {() => void} puts everything back
 */
export default function (due, noteActivity, inFrame, watch) {
  /** @type {(() => void)[]} */
  const undo = [];

  /** @type {(holder: any, name: string, apply: (call: Function, self: any, args: any[]) => unknown) => void} */
  function wrap(holder, name, apply) {
    const original = holder?.[name];
    if (!original) return;
    const wrapped = new Proxy(original, { apply });
    holder[name] = wrapped;
    undo.push(() => {
      if (holder[name] === wrapped) holder[name] = original;
    });
  }

  /** @type {(ask: string, cancel: string, kind: string, fired: () => void) => void} */
  function wrapTimer(ask, cancel, kind, fired) {
    wrap(globalThis, ask, (call, self, [fn, ...rest]) => {
      if (typeof fn !== "function") return call.call(self, fn, ...rest);
      const expect = () => due.set(kind + id, performance.now() + (Number(rest[0]) || 0));
      /** @this {unknown} @param {unknown[]} args */
      function fire(...args) {
        if (ask === "setInterval") expect();
        else due.delete(kind + id);
        fired();
        fn.apply(this, args);
      }
      /** @type {number} */
      const id = call.call(self, fire, ...rest);
      expect();
      return id;
    });
    wrap(globalThis, cancel, (call, self, args) => {
      due.delete(kind + args[0]);
      return call.apply(self, args);
    });
  }

  wrapTimer("setTimeout", "clearTimeout", "timer", noteActivity);
  wrapTimer("setInterval", "clearInterval", "timer", noteActivity);
  wrapTimer("requestAnimationFrame", "cancelAnimationFrame", "frame", inFrame);
  wrap(MessagePort.prototype, "postMessage", (call, port, args) => {
    noteActivity(true);
    return call.apply(port, args);
  });
  wrap(Worker.prototype, "postMessage", (call, worker, args) => {
    due.set(worker, performance.now());
    worker.addEventListener("message", () => due.delete(worker) && noteActivity(), { once: true });
    return call.apply(worker, args);
  });
  wrap(Element.prototype, "attachShadow", (call, host, args) => {
    const root = call.apply(host, args);
    watch(root);
    return root;
  });

  return () => {
    for (const step of undo) step();
  };
}
