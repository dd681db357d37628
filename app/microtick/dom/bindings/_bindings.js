// The JavaScript side of bind: writes one property of elements that are already in the page.

/**
 * @param {import("../types").Nodes} nodes
 * @param {import("../types").Text} text
 * @param {ReturnType<typeof import("../patch/_parts.js").default>} parts
 * @param {any} forms
 * @param {any} events
 * @param {import("../types").Dispatch} dispatch
 */
export default function ({ get, set, call, listen }, text, parts, forms, events, dispatch) {
  /**
   * @typedef {object} Binding
   * @property {Element[]} elements
   * @property {string} prop
   * @property {boolean} isText
   * @property {boolean} twoWay
   * @property {AbortController} stop
   * @property {Map<number, {destroy(): void}[]>} [proxies]
   */
  /** @type {Map<number, Binding>} */
  const bindings = new Map();
  const everBound = new WeakSet();
  const CONTENT = new Set(["textContent", "innerText", "innerHTML"]);

  /** @param {Element} element */
  const nameOf = (element) => get(element, "localName") ?? "";

  return {
    count: () => bindings.size,

    /** For prerendering: each bound element, with its property. */
    bound: () => [...bindings.values()].flatMap((b) => b.elements.map((each) => [each, b.prop])),

    /**
     * What the visitor has entered in these elements before any binding had them.
     * @type {(elements: Element[], prop: string) => unknown[]}
     */
    enteredIn(elements, prop) {
      if (!CSS.supports("selector(:user-valid)")) return [];
      const touched = ":is(input, textarea, select):is(:focus, :user-valid, :user-invalid)";
      const asWritten = document.createElement("template");
      return elements.flatMap((element) => {
        if (everBound.has(element) || !(element instanceof Element)) return [];
        if (!call(element, "matches", touched)) return [];
        asWritten.innerHTML = element.outerHTML;
        const value = get(element, prop);
        return Object.is(value, get(asWritten.content.children[0], prop)) ? [] : [value];
      });
    },

    /** @type {(id: number, value: any, isObject?: boolean) => void} */
    write(id, value, isObject) {
      const binding = bindings.get(id);
      if (!binding) return;
      const { elements, prop, twoWay, isText } = binding;
      /** @type {any} */
      let written = isObject ? parts.hold(binding, 0, value) : (value ?? null);
      if (isText && typeof written === "number") written = `${written}`;
      for (const element of elements) {
        if (prop === "value" && isText) text.writeValue(element, written);
        else if (twoWay && Object.is(get(element, prop), written)) continue;
        else if (CONTENT.has(prop)) text.writeContent(element, prop, written);
        else set(element, prop, written);
      }
    },

    /** @type {(elements: Element[], prop: string) => string | undefined} */
    checkProperty(elements, prop) {
      if (elements.some((element) => nameOf(element) === "script")) return "it is a script";
      const [element] = elements;
      if (prop.startsWith("on") && prop in HTMLElement.prototype) return "it is an event handler";
      if (prop in element) return;
      const meant = { class: "classname", for: "htmlfor" }[prop] ?? prop.toLowerCase();
      for (const name in element) if (name.toLowerCase() === meant) return `it is spelled ${name}`;
    },

    /**
     * The tag, whether the property holds text, and whether a bare assignment would do to write it.
     * @type {(elements: Element[], prop: string) => [string, boolean, boolean]}
     */
    describeProperty(elements, prop) {
      const element = elements.find((e) => /^(a|area|object)$/.test(nameOf(e))) ?? elements[0];
      const special = "form, textarea, [contenteditable]";
      const plain = !(element instanceof Element && call(element, "matches", special));
      return [nameOf(element), typeof get(element, prop) === "string", plain];
    },

    /** @type {(id: number, elements: Element[], prop: string, names: string, isText: boolean) => void} */
    bind(id, elements, prop, names, isText) {
      const stop = new AbortController();
      const types = names.split(" ").filter(Boolean);
      bindings.set(id, { elements, prop, stop, isText, twoWay: types.length > 0 });
      for (const element of elements) {
        everBound.add(element);
        const read = () => dispatch(id, 0, get(element, prop));
        if ("form" in element && /^(value|checked|selectedIndex)/.test(prop)) {
          forms.watchResets(call(element, "getRootNode"));
          listen(stop.signal, "abort", forms.onReset(element, read));
        }
        /** @param {Event} event */
        const copy = (event) => {
          text.noteComposition(element, event);
          // What was written during a composition was held back, so its end counts as input.
          const ended = event.type === "compositionend" && types.includes("input");
          if (ended || types.includes(event.type)) events.whenIdle(event, read);
        };
        for (const type of types.length ? [...types, "compositionstart", "compositionend"] : []) {
          listen(element, type, copy, { signal: stop.signal });
        }
      }
    },

    /** @param {number} id */
    unbind(id) {
      const binding = bindings.get(id);
      if (!binding) return;
      bindings.delete(id);
      binding.stop.abort();
      parts.release(binding);
    },
  };
}
