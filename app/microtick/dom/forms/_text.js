// Writes text where the user may be typing, without disturbing that.

/** @param {import("../types").Nodes} nodes */
export default function ({ get, set, call }) {
  const NOT_TYPED = new Set(["checkbox", "radio", "button", "submit", "reset", "range", "color"]);
  /** @type {WeakSet<Node>} */
  const composing = new WeakSet();

  /** @param {HTMLInputElement} node */
  const isNumeric = (node) => node.type === "number" || node.type === "range";

  /** @type {(node: any, text: string) => void} */
  function writeValue(node, text) {
    if (composing.has(node) || node.value === text) return;
    // "1.50" and "1e2" stay as typed, and so does "-", whose value is still empty.
    if (isNumeric(node) && text && node.value && Number(node.value) === Number(text)) {
      if (Math.abs(+text) <= Number.MAX_SAFE_INTEGER || /[.e]/i.test(node.value)) return;
    }
    const focused = get(node.getRootNode(), "activeElement") === node;
    const caret = focused ? node.selectionStart : null;
    const [end, length] = [node.selectionEnd, node.value?.length];
    node.value = text;
    if (typeof caret === "number" && caret < length) node.setSelectionRange(caret, end);
  }

  /**
   * Replace an editable element's content, and leave the caret as many characters in as it was.
   * @type {(element: Element, replace: () => void) => void}
   */
  function keepingCaret(element, replace) {
    const selection = call(element, "getRootNode").getSelection?.() ?? getSelection();
    if (!selection?.focusNode || !call(element, "contains", selection.focusNode)) return replace();
    const before = new Range();
    before.selectNodeContents(element);
    const whole = before.toString().length;
    before.setEnd(selection.focusNode, selection.focusOffset);
    let left = before.toString().length;
    if (left === whole) left = Number.POSITIVE_INFINITY;
    replace();
    const texts = call(document, "createTreeWalker", element, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      if (left <= text.length) return selection.collapse(text, left);
      left -= text.length;
    }
    selection.collapse(element, get(element, "childNodes").length);
  }

  return {
    isNumeric,
    writeValue,

    /** @param {any} node */
    isTyping: (node) =>
      get(node, "isContentEditable") ||
      /^textarea$|-/.test(get(node, "localName")) ||
      (node instanceof HTMLInputElement && !NOT_TYPED.has(node.type)),

    /** @type {(node: Node, event: Event) => void} */
    noteComposition(node, event) {
      if (event.type === "compositionstart") composing.add(node);
      if (event.type === "compositionend") composing.delete(node);
    },

    /**
     * Write textContent, innerText or innerHTML.
     * @type {(node: any, name: string, text: string) => void}
     */
    writeContent(node, name, text) {
      if (node instanceof HTMLElement && call(node, "hasAttribute", "contenteditable")) {
        if (composing.has(node) || get(node, name) === text) return;
        keepingCaret(node, () => set(node, name, text));
        return;
      }
      set(node, name, text);
      // Once it was typed in, it no longer follows its content by itself.
      if (node instanceof HTMLTextAreaElement) writeValue(node, node.defaultValue);
    },

    /**
     * Write a hole that is all the content of an editable element.
     * @type {(element: Element, text: string, write: () => Node) => void}
     */
    fillEditable(element, text, write) {
      if (get(element, "textContent") === text) return;
      keepingCaret(element, () => call(element, "replaceChildren", write()));
    },
  };
}
