// Writes one attribute or property of an element.

/**
 * @param {import("../types").Nodes} nodes
 * @param {import("../types").Text} text
 * @param {import("../types").Controls} controls
 */
export default function ({ get, set, call, setAttribute, removeAttribute }, text, controls) {
  const CONTENT = new Set(["textContent", "innerText", "innerHTML"]);

  /**
   * `state` is the property that holds what the user sees, where that is not the attribute.
   * @typedef {{name: string, namespace?: string, state: string}} Part
   */

  /** @type {(node: any, part: Part, value: any) => void} */
  function writeAttribute(node, { name, namespace, state }, value) {
    if (name !== "class") controls.beforeChange(node, name);
    if (typeof value !== "string") removeAttribute(node, name);
    else if (namespace) call(node, "setAttributeNS", namespace, name, value);
    // Through the style object, which a Content-Security-Policy allows.
    else if (name === "style") get(node, "style").cssText = value;
    else setAttribute(node, name, value);
    if (!state) return;
    if (state === "value") controls.setState(node, state, value);
    else if (typeof node[state] === "number") controls.setState(node, state, Number(value ?? 1));
    else controls.setState(node, state, value !== null);
  }

  /** @type {(node: any, part: Part, value: any) => void} */
  function writeProperty(node, { name, state }, value) {
    controls.beforeChange(node, name);
    if (CONTENT.has(name)) text.writeContent(node, name, value);
    else if (state) controls.setState(node, name, value);
    else if (name === "value" && typeof value === "string") text.writeValue(node, value);
    else set(node, name, value);
  }

  /** @typedef {{proxies?: Map<number, {destroy(): void}[]>}} Holder */
  return {
    writeAttribute,
    writeProperty,

    /**
     * An object that was sent outside the JSON. `holder` keeps its proxies until it is replaced.
     * @type {(holder: Holder, key: number, sent: [unknown, {destroy(): void}[]]) => unknown}
     */
    hold(holder, key, [value, proxies]) {
      holder.proxies ??= new Map();
      const old = holder.proxies.get(key);
      holder.proxies.set(key, proxies);
      for (const proxy of old ?? []) proxy.destroy();
      return value;
    },

    /** @param {Holder} holder */
    release(holder) {
      for (const proxies of holder.proxies?.values() ?? []) for (const p of proxies) p.destroy();
    },
  };
}
