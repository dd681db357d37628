// @ts-nocheck
// Event delegation. The document and each mount's root listen in the capture phase, and give the
// elements on an event's path real listeners just before it reaches them. So rows cost no listeners
// to make, while bubbling, currentTarget and stopPropagation are the browser's own, and an element
// keeps its handlers wherever other code moves it.
export default function ({ listen, call }) {
  const HEARERS = Symbol("microtick"); // on an element: [type, hear, instance, part, ...]
  const ARMED = Symbol("microtick"); // on an element: how many of those have a real listener
  const roots = new Set([document]);
  // These leave a shadow root, and come before the events that do not, such as change and submit.
  const types = new Set(["click", "keydown", "input"]);
  // A listener for these on a root would make all scrolling wait for the page's thread.
  const NEVER_DELEGATED = /^(wheel|mousewheel|touchstart|touchmove)$/;
  let patching = 0;
  const delayed = [];

  function arm(event) {
    for (const node of event.composedPath()) {
      const hearers = node[HEARERS];
      if (!hearers || node[ARMED] === hearers.length) continue;
      node[ARMED] = hearers.length;
      for (let i = 0; i < hearers.length; i += 4) listen(node, hearers[i], fire);
    }
  }

  for (const type of types) listen(document, type, arm, true);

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

    listen(node, type, hear, instance, part) {
      if (node[HEARERS]) node[HEARERS].push(type, hear, instance, part);
      else node[HEARERS] = [type, hear, instance, part];
      if (types.has(type)) return;
      if (NEVER_DELEGATED.test(type)) return listen(node, type, fire, { passive: false });
      types.add(type);
      for (const root of roots) listen(root, type, arm, true);
    },

    open(root) {
      roots.add(root);
      for (const type of types) listen(root, type, arm, true);
    },

    close(root) {
      roots.delete(root);
      for (const type of types) call(root, "removeEventListener", type, arm, true);
    },

    during(patch) {
      patching++;
      try {
        patch();
      } finally {
        if (--patching === 0 && delayed.length) for (const deliver of delayed.splice(0)) deliver();
      }
    },
  };
}
