// A control's state is not its attribute: the user changes it, other attributes limit it, and a reset
// drops it. This keeps what each control was last told, and tells it again when it must.

/** @typedef {string | null | {all: string[]}} Entry */
/**
 * @param {import("./types").Nodes} nodes
 * @param {import("./types").Text} text
 */
export default function ({ get, set, call }, text) {
  // What a control's state depends on. Its other attributes may change between a click and the
  // "change" event, when telling it again would undo the click.
  const LIMITS = new Set(["type", "min", "max", "step", "multiple", "name", "value"]);
  const EDITS = /^(input|change|click|toggle|close|compositionend|volumechange|ratechange)$/;
  /** @type {WeakMap<Element, {told: Map<string, any>, shown?: unknown}>} */
  const states = new WeakMap();
  /** Those to tell again when the patch is done. @type {Set<any>} */
  const unsettled = new Set();
  /** @type {Set<any>} */
  const justEdited = new Set();
  let hasSelects = false;

  /** @type {(node: any, entry: Entry) => void} */
  function choose(node, entry) {
    const single = typeof entry === "string" ? entry : "";
    const none = entry === null && node.type !== "radio";
    const wanted = entry !== null && typeof entry === "object" ? entry.all : none ? [] : [single];
    if (node.localName !== "select") node.checked = wanted.includes(node.value);
    else if (node.multiple) for (const o of node.options) o.selected = wanted.includes(o.value);
    else if (node.value !== (wanted[0] ?? "") || node.selectedIndex < 0)
      node.value = wanted[0] ?? "";
  }

  /** @type {(node: any, name: string) => boolean} */
  const isChoice = (node, name) =>
    name === "group" || (name === "value" && node instanceof HTMLSelectElement);

  /** @type {(node: any, name: string, value: any) => void} */
  function apply(node, name, value) {
    if (isChoice(node, name)) choose(node, value);
    else if (name === "value") text.writeValue(node, value ?? "");
    else if (!Object.is(get(node, name), value)) set(node, name, value);
  }

  /** @param {any} node */
  function tellAgain(node) {
    const state = states.get(node);
    if (!state) return;
    for (const [name, value] of state.told) apply(node, name, value);
    state.shown = node.value;
  }

  return {
    tellAgain,

    /**
     * Set a property that is part of a control's state, or the "group" of bind:group.
     * @type {(node: any, name: string, value: unknown) => void}
     */
    tell(node, name, value) {
      const state = states.get(node) ?? { told: new Map(), shown: undefined };
      states.set(node, state);
      state.told.set(name, value);
      hasSelects ||= node instanceof HTMLSelectElement;
      // A choice waits, because its options may come later in the patch.
      if (isChoice(node, name) || name === "selectedIndex") unsettled.add(node);
      else apply(node, name, value);
      state.shown = node.value;
    },

    /**
     * Before an attribute or a property of an element changes.
     * @type {(node: any, name: string) => void}
     */
    changing(node, name) {
      if (node instanceof HTMLOptionElement || node instanceof HTMLOptGroupElement) {
        if (hasSelects && name === "value") unsettled.add(node.closest("select"));
      } else if (node instanceof HTMLSourceElement) {
        const media = node.parentNode;
        if (name === "src" && node.isConnected && media instanceof HTMLMediaElement)
          unsettled.add(media);
      } else if (
        LIMITS.has(name) &&
        (node instanceof HTMLInputElement || node instanceof HTMLSelectElement)
      ) {
        const state = states.get(node);
        // What the user has entered since stays, unless a signal knows of it.
        if (!state || state.told.has("group") || (name !== "value" && state.shown === node.value)) {
          unsettled.add(node);
        }
      }
    },

    /** The children of `parent` have changed. @param {Node} parent */
    filled(parent) {
      if (hasSelects && parent instanceof Element) unsettled.add(call(parent, "closest", "select"));
    },

    /** After a patch. */
    settle() {
      for (const node of unsettled) {
        try {
          if (node instanceof HTMLMediaElement) node.load();
          // A value written in the markup was cut to the limits that it had then.
          if (node instanceof HTMLInputElement && node.type === "range" && node.defaultValue) {
            node.setAttribute("value", node.defaultValue);
          }
          if (node) tellAgain(node);
        } catch (error) {
          reportError(error);
        }
      }
      unsettled.clear();
    },

    /** The program is about to hear of `event`. @param {Event} event */
    noteEvent(event) {
      if (!EDITS.test(event.type)) return;
      if (!justEdited.size) setTimeout(() => justEdited.clear());
      justEdited.add(event.target);
    },

    /**
     * Whether the program has just heard of an edit of `node`. Only then does a hole that gives the
     * same value again overrule the user: a list that is refreshed must not wipe a half-typed field.
     * @type {(node: any) => boolean}
     */
    wasJustEdited: (node) =>
      justEdited.has(node instanceof HTMLOptionElement ? node.closest("select") : node) ||
      (node.type === "radio" &&
        [...justEdited].some((n) => n.type === "radio" && n.name === node.name)),
  };
}
