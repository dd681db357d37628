// @ts-nocheck
// Reads what the user entered in a two-way control, and follows a form's reset.
export default function ({ get, listen }, text, controls, dispatch, codes) {
  const { RESETS, RESET_BEGINS, RESET_READS, RESET_ENDS } = codes;
  const ORIGIN = Symbol("microtick"); // on a control: the instance and part that spell its value
  const readers = new WeakMap(); // control -> functions that copy it into its signals
  const heard = new WeakSet();
  const unfinished = new Map(); // a reset's event -> its form

  const choice = (node) => [node.value, ...(node[ORIGIN] ?? [0, 0])];

  function finishReset(form, event) {
    try {
      dispatch(RESETS, RESET_READS);
      for (const control of event.defaultPrevented ? [] : [...get(form, "elements")]) {
        if (readers.get(control)?.size) for (const read of readers.get(control)) read();
        else for (const node of [control, ...(control.options ?? [])]) controls.reapplyState(node);
      }
    } finally {
      dispatch(RESETS, RESET_ENDS);
    }
  }

  function finishResets() {
    for (const [event, form] of unfinished) {
      if (event.eventPhase !== Event.NONE) continue;
      unfinished.delete(event);
      finishReset(form, event);
    }
  }

  // The controls are reset after the event, and after the microtasks of its handlers unless a script
  // is on the stack.
  function onReset(event) {
    const form = event.target;
    if (heard.has(event) || !(form instanceof HTMLFormElement)) return;
    heard.add(event);
    unfinished.set(event, form);
    dispatch(RESETS, RESET_BEGINS);
    queueMicrotask(() => {
      if (event.eventPhase === Event.NONE) return finishResets();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        finishResets();
      };
      port2.postMessage(0);
    });
  }

  return {
    finishResets,

    watchResets(...roots) {
      for (const root of [document, ...roots]) listen(root, "reset", onReset, true);
    },

    // Has `read` called after a reset of the control's form. Returns a function that stops that.
    onReset(control, read) {
      if (!readers.has(control)) readers.set(control, new Set());
      readers.get(control).add(read);
      return () => readers.get(control).delete(read);
    },

    eventsFor: (name) =>
      name === "value" ? ["input", "change", "compositionstart", "compositionend"] : ["change"],

    noteOrigin(node, id, part) {
      node[ORIGIN] = [id, part];
    },

    // What the user entered, as [kind, value] for _forms.py.
    read(node, name) {
      if (name === "checked") return ["plain", node.checked];
      if (name === "group") {
        if (node.type !== "radio") return ["toggle", [node.checked, choice(node)]];
        return [node.checked ? "choice" : "not chosen", choice(node)];
      }
      if (node.localName === "select") {
        const chosen = [...node.selectedOptions].map(choice);
        return node.multiple ? ["choices", chosen] : ["choice", chosen[0] ?? null];
      }
      return [
        text.isNumeric(node) ? "number" : typeof node.value === "string" ? "text" : "plain",
        node.value,
      ];
    },
  };
}
