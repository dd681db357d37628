// Counts the steps of a microtick page's Python, with steps.py.

/** @param {string} source of steps.py. A built app does not hold it */
export default function (source) {
  const MAY_FORCE_LAYOUT =
    /^(offset|client|scroll|inner[TWH]|get(Bounding)?ClientRect|getBBox|getPropertyValue|focus$|elements?FromPoint)/;
  const python = /** @type {any} */ (globalThis).microtickHost?.pyodide;
  if (!python) return null;
  const globals = python.toPy({});
  python.runPython(source, { globals, filename: "<microtick steps>" });
  const [collect, start, stop, line] = ["collect", "start", "stop", "line"].map((name) =>
    globals.get(name),
  );

  /** @type {[object, string, PropertyDescriptor][]} */
  const originals = [];
  const kinds = [Document, Element, HTMLElement, SVGGraphicsElement, Range, CSSStyleDeclaration];
  for (const holder of [window, ...kinds.map((kind) => kind.prototype)]) {
    for (const [name, original] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (MAY_FORCE_LAYOUT.test(name) && original.configurable)
        originals.push([holder, name, original]);
    }
  }

  /** A forced layout's stack in the trace has no Python, so this marks Python's line before it.
   * @param {Function} original */
  const marking = (original) =>
    /** @this {unknown} @param {unknown[]} args */
    function (...args) {
      console.timeStamp(`microtick.python ${line()}`);
      return original.apply(this, args);
    };

  /** @type {WeakMap<object, string>} */
  const addedAt = new WeakMap();
  const { addEventListener } = EventTarget.prototype;
  const notingTheLine = new Proxy(addEventListener, {
    apply(add, target, args) {
      const isGlobal = [undefined, window, document].includes(target);
      if (isGlobal && Object(args[1]) === args[1]) addedAt.set(args[1], line());
      return Reflect.apply(add, target, args);
    },
  });

  return {
    collect,

    /** Python's line, for a listener of the window or the document. @param {object} listener */
    lineThatAdded: (listener) => addedAt.get(listener),

    start() {
      for (const [holder, name, original] of originals) {
        const parts = Object.entries(original).filter(([, part]) => part instanceof Function);
        const marked = parts.map(([key, part]) => [key, marking(part)]);
        Object.defineProperty(holder, name, Object.fromEntries(marked));
      }
      EventTarget.prototype.addEventListener = notingTheLine;
      start();
    },

    /** @returns {string} JSON */
    stop() {
      for (const [holder, name, original] of originals)
        Object.defineProperty(holder, name, original);
      EventTarget.prototype.addEventListener = addEventListener;
      return stop();
    },
  };
}
