// Runs in Playwright's own world, which has its own copies of the DOM's prototypes. There, a
// selector's search is Playwright's work, and by role in a long page it takes hundreds of ms.

/** @returns {() => number[][]} stops, and gives the start and the end of each search */
export default function () {
  /** @type {number[][]} */
  const searches = [];
  /** @type {[any, string, Function][]} */
  const originals = [];
  let began = 0;

  function begin() {
    if (began) return;
    began = performance.now();
    queueMicrotask(end);
  }

  function end() {
    if (began) searches.push([began, performance.now()]);
    began = 0;
  }

  /** @type {(kind: Function, name: string, first: () => void) => void} */
  function wrap({ prototype }, name, first) {
    const original = prototype[name];
    originals.push([prototype, name, original]);
    prototype[name] = function (/** @type {unknown[]} */ ...args) {
      first();
      return original.apply(this, args);
    };
  }

  for (const kind of [Document, Element, DocumentFragment]) wrap(kind, "querySelectorAll", begin);
  // From these on, the page's own handlers may run.
  wrap(EventTarget, "dispatchEvent", end);
  for (const name of ["focus", "blur", "click"]) wrap(HTMLElement, name, end);

  return () => {
    for (const [prototype, name, original] of originals) prototype[name] = original;
    return searches;
  };
}
