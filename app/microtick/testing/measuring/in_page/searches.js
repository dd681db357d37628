// Runs in Playwright's own world, which has its own copies of the DOM's prototypes. There, a
// selector's search is Playwright's work, and by role in a long page it takes hundreds of ms.

/** `take` gives the start and the end of each search since its last call. */
export default function () {
  /** @type {number[][]} */
  const searches = [];
  /** @type {[object, string, PropertyDescriptor][]} */
  const originals = [];
  let began = 0;

  function begin() {
    if (began) return;
    began = performance.now();
    console.timeStamp("microtick.search"); // for the trace, which has the CPU time
    queueMicrotask(end);
  }

  function end() {
    if (!began) return;
    searches.push([began, performance.now()]);
    console.timeStamp("microtick.search");
    began = 0;
  }

  /** @type {(holder: object, name: string, first: () => void, last?: () => void) => void} */
  function wrap(holder, name, first, last) {
    const original = /** @type {PropertyDescriptor} */ (
      Object.getOwnPropertyDescriptor(holder, name)
    );
    const part = original.get ? "get" : "value";
    originals.push([holder, name, original]);
    Object.defineProperty(holder, name, {
      [part](/** @type {unknown[]} */ ...args) {
        first();
        try {
          return original[part].apply(this, args);
        } finally {
          last?.();
        }
      },
    });
  }

  // A screenshot hides carets, and adds styles and masks. The probe leaves those writes out.
  const { dispatchEvent } = EventTarget.prototype;
  /** @type {(type: string) => () => void} */
  const dispatcher = (type) => () => dispatchEvent.call(document, new Event(type));
  /** @type {[Function, string][]} */
  const writers = [
    [CSSStyleDeclaration, "setProperty"],
    [Node, "appendChild"],
    [Element, "append"],
    [DocumentFragment, "append"],
    [Element, "remove"],
  ];
  for (const [{ prototype }, name] of writers) {
    wrap(prototype, name, dispatcher("microtick:writing"), dispatcher("microtick:written"));
  }

  for (const { prototype } of [Document, Element, DocumentFragment]) {
    wrap(prototype, "querySelectorAll", begin);
  }
  wrap(Document.prototype, "elementsFromPoint", begin); // is the pointer over the right element?
  wrap(Node.prototype, "firstChild", begin); // a walk for text, or for an ARIA snapshot
  // From these on, the page's own handlers may run.
  wrap(EventTarget.prototype, "dispatchEvent", end);
  for (const name of ["focus", "blur", "click"]) wrap(HTMLElement.prototype, name, end);

  return {
    take: () => searches.splice(0),
    stop() {
      for (const [holder, name, original] of originals)
        Object.defineProperty(holder, name, original);
    },
  };
}
