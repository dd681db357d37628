// A control's state is not its attribute: the user changes it, other attributes limit it, and a
// reset drops it. This module remembers the state that the app last set, and reapplies it when
// needed.

/** @typedef {string | null | {all: string[]}} Entry */
/**
 * @param {import("../types").Nodes} nodes
 * @param {import("../types").Text} text
 */
export default function ({ get, set, call }, text) {
  // The attributes that a control's state depends on. Others may change between a click and its
  // "change" event, and reapplying the state then would undo the click.
  const LIMITS = new Set(["type", "min", "max", "step", "multiple", "name", "value"]);
  const EDITS = /^(input|change|click|toggle|close|compositionend|volumechange|ratechange)$/;
  /**
   * For each property of a control, the value that the app set, and what the control then showed.
   * @type {WeakMap<Element, Map<string, {value: any, shown: any}>>}
   */
  const states = new WeakMap();
  /**
   * The controls to reapply after the patch, each with what the user had entered before it.
   * @type {Map<any, Map<string, any>>}
   */
  const toReapply = new Map();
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
    if (name === "playbackRate") node.defaultPlaybackRate = value; // which a new source starts at
  }

  /** @type {(node: any, name: string) => any} */
  function shownBy(node, name) {
    if (node instanceof HTMLSelectElement) return [...node.selectedOptions];
    return name.startsWith("value") ? node.value : node[name];
  }

  /** @type {(now: any, before: any) => boolean} */
  const isSame = (now, before) =>
    Array.isArray(now)
      ? now.length === before?.length && now.every((option, i) => option === before[i])
      : now === before;

  /** Before a change that may disturb a control. @param {any} node */
  function scheduleReapply(node) {
    if (!node || toReapply.has(node)) return;
    const entered = new Map();
    for (const [name, { shown }] of states.get(node) ?? []) {
      const now = shownBy(node, name);
      if (name === "group" || isSame(now, shown)) continue;
      entered.set(name, Array.isArray(now) ? now.map((option) => option.value) : now);
    }
    toReapply.set(node, entered);
  }

  /**
   * Keep what the user has entered, if the control still offers it. Returns whether it was kept.
   * @type {(node: any, entry: any) => boolean}
   */
  function keep(node, entry) {
    if (node instanceof HTMLSelectElement) {
      const offered = node.multiple || [...node.options].some((o) => o.value === entry[0]);
      if (offered) choose(node, { all: entry });
      return offered;
    }
    if (node.type !== "radio" || entry !== false) return true;
    // Not the user, but another group that had the same name for a moment, may have unchecked it.
    const checked = call(node.getRootNode(), "querySelectorAll", "[type=radio]:checked");
    return [...checked].some((other) => other.name === node.name && other.form === node.form);
  }

  /** @type {(node: any, entered?: Map<string, any>) => void} */
  function reapplyState(node, entered) {
    for (const [name, assigned] of states.get(node) ?? []) {
      const kept = entered?.has(name) && keep(node, entered.get(name));
      if (!kept) apply(node, name, assigned.value);
      assigned.shown = kept ? undefined : shownBy(node, name);
    }
  }

  return {
    reapplyState,

    /**
     * Set a property that is part of a control's state, or the "group" of bind:group.
     * @type {(node: any, name: string, value: unknown) => void}
     */
    setState(node, name, value) {
      const state = states.get(node) ?? new Map();
      const assigned = { value, shown: undefined };
      states.set(node, state.set(name, assigned));
      hasSelects ||= node instanceof HTMLSelectElement;
      // A choice waits, because its options may come later in the patch.
      if (isChoice(node, name) || name === "selectedIndex") scheduleReapply(node);
      else {
        apply(node, name, value);
        assigned.shown = shownBy(node, name);
      }
      toReapply.get(node)?.delete(name);
    },

    /**
     * Before an attribute or a property of an element changes.
     * @type {(node: any, name: string) => void}
     */
    beforeChange(node, name) {
      if (node instanceof HTMLOptionElement || node instanceof HTMLOptGroupElement) {
        if (hasSelects && name === "value") scheduleReapply(node.closest("select"));
      } else if (node instanceof HTMLSourceElement) {
        const media = node.parentNode;
        if (name === "src" && node.isConnected && media instanceof HTMLMediaElement)
          scheduleReapply(media);
      } else if (
        LIMITS.has(name) &&
        (node instanceof HTMLInputElement || node instanceof HTMLSelectElement)
      ) {
        if (name !== "value" || (states.get(node)?.has("group") ?? true)) scheduleReapply(node);
      }
    },

    /** Before the children of `parent` change. @param {Node} parent */
    filling(parent) {
      if (hasSelects && parent instanceof Element)
        scheduleReapply(call(parent, "closest", "select"));
    },

    /** After a patch. */
    settle() {
      if (!toReapply.size) return;
      for (const [node, entered] of toReapply) {
        try {
          if (node instanceof HTMLMediaElement) node.load();
          // A value written in the markup was cut to the limits that it had then.
          if (node instanceof HTMLInputElement && node.type === "range" && node.defaultValue) {
            node.setAttribute("value", node.defaultValue);
          }
          reapplyState(node, entered);
        } catch (error) {
          reportError(error);
        }
      }
      toReapply.clear();
    },

    /**
     * Call this before the app handles `event`.
     * @param {Event} event
     */
    noteEvent(event) {
      if (!EDITS.test(event.type)) return;
      if (!justEdited.size) setTimeout(() => justEdited.clear());
      justEdited.add(event.target);
    },

    /**
     * Whether the app has just handled an edit of `node`. Only then does a hole's unchanged value
     * override the user's edit: refreshing a list must not wipe a half-typed field.
     * @type {(node: any) => boolean}
     */
    wasJustEdited: (node) =>
      justEdited.has(node instanceof HTMLOptionElement ? node.closest("select") : node) ||
      (node.type === "radio" &&
        [...justEdited].some((n) => n.type === "radio" && n.name === node.name)),
  };
}
