// @ts-nocheck
// Event delegation. A mount's root listens in the capture phase, and gives the elements on the
// event's path a real listener just before it reaches them. So rows cost no listeners to make,
// while bubbling, currentTarget and stopPropagation are the browser's own.
export default function () {
  const HEARERS = Symbol("microtick"); // on an element: [type, hear, instance, part, ...]
  const roots = new Set();
  const types = new Set();
  // On <body>, wheel and touch listeners are passive by default, which disables preventDefault.
  const CAPTURE = { capture: true, passive: false };
  let patching = 0;
  const delayed = [];

  function arm(event) {
    for (const node of event.composedPath()) {
      if (node[HEARERS]?.includes(event.type)) node.addEventListener(event.type, fire);
    }
  }

  function fire(event) {
    const node = event.currentTarget;
    const hearers = node[HEARERS];
    whenIdle(event, () => {
      for (let i = 0; i < hearers.length; i += 4) {
        if (hearers[i] === event.type) hearers[i + 1](hearers[i + 2], hearers[i + 3], event, node);
      }
    });
  }

  // An event that a patch causes, such as blur, waits until the DOM is whole again.
  function whenIdle(event, deliver) {
    if (!patching) return deliver();
    const { currentTarget } = event;
    delayed.push(() => {
      if (event.cancelBubble) return;
      Object.defineProperty(event, "currentTarget", { value: currentTarget, configurable: true });
      deliver();
    });
  }

  return {
    whenIdle,

    expect(type) {
      types.add(type);
      for (const root of roots) root.addEventListener(type, arm, CAPTURE);
    },

    listen(node, type, hear, instance, part) {
      if (node[HEARERS]) node[HEARERS].push(type, hear, instance, part);
      else node[HEARERS] = [type, hear, instance, part];
    },

    open(root) {
      roots.add(root);
      for (const type of types) root.addEventListener(type, arm, CAPTURE);
    },

    close(root) {
      roots.delete(root);
      for (const type of types) root.removeEventListener(type, arm, true);
    },

    during(patch) {
      patching++;
      try {
        patch();
      } finally {
        if (--patching === 0) for (const deliver of delayed.splice(0)) deliver();
      }
    },
  };
}
