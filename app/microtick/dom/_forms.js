// @ts-nocheck
// Reads and writes form controls, without ever disturbing what is being typed.
export default function () {
  const ORIGIN = Symbol("microtick"); // on a control: the instance and part that spell its value
  const NOT_TYPED = new Set(["checkbox", "radio", "button", "submit", "reset", "range", "color"]);
  const composing = new WeakSet();
  const choosers = new Map(); // select or grouped input -> the value it should show

  const isNumeric = (node) => node.type === "number" || node.type === "range";
  const choice = (node) => [node.value, ...(node[ORIGIN] ?? [0, 0])];

  function writeText(node, text) {
    if (composing.has(node) || node.value === text) return;
    // "1.50" and "1e2" stay as typed, and so does "-", whose value is still empty.
    if (isNumeric(node) && text && node.value && Number(node.value) === Number(text)) {
      if (Math.abs(text) <= Number.MAX_SAFE_INTEGER || /[.e]/i.test(node.value)) return;
    }
    const focused = node.getRootNode().activeElement === node;
    const caret = focused ? node.selectionStart : null;
    const [end, length] = [node.selectionEnd, node.value?.length];
    node.value = text;
    if (typeof caret === "number" && caret < length) node.setSelectionRange(caret, end);
  }

  function choose(node, value) {
    const wanted = value?.all ?? (value === null && node.type !== "radio" ? [] : [value ?? ""]);
    if (node.localName !== "select") node.checked = wanted.includes(node.value);
    else if (node.multiple) for (const o of node.options) o.selected = wanted.includes(o.value);
    else if (node.value !== (value ?? "") || node.selectedIndex < 0) node.value = value ?? "";
  }

  return {
    writeText,

    isTyping: (node) =>
      node.isContentEditable ||
      node.localName === "textarea" ||
      node.localName.includes("-") ||
      (node.localName === "input" && !NOT_TYPED.has(node.type)),

    eventsFor: (name) =>
      name === "value" ? ["input", "change", "compositionstart", "compositionend"] : ["change"],

    noteOrigin(node, id, part) {
      node[ORIGIN] = [id, part];
    },

    noteComposition(node, event) {
      if (event.type === "compositionstart") composing.add(node);
      if (event.type === "compositionend") composing.delete(node);
    },

    write(node, name, value) {
      if (name === "checked") node.checked = value;
      else if (name === "group" || node.localName === "select") choosers.set(node, value);
      else writeText(node, value ?? "");
    },

    // What the user entered, as [kind, value] for _forms.py.
    read(node, name) {
      if (name === "checked") return ["plain", node.checked];
      if (name === "group") {
        return node.type === "radio"
          ? ["choice", choice(node)]
          : ["toggle", [node.checked, choice(node)]];
      }
      if (node.localName === "select") {
        const chosen = [...node.selectedOptions].map(choice);
        return node.multiple ? ["choices", chosen] : ["choice", chosen[0] ?? null];
      }
      return [isNumeric(node) ? "number" : "plain", node.value];
    },

    // A choice is made after the patch, because its options may come later in it, or in a later one.
    settle(changed) {
      for (const node of changed) if (choosers.has(node)) choose(node, choosers.get(node));
    },

    // The bound control whose choice a change to `node` may affect.
    // A control's other attributes do not count: they may change between a click and its "change".
    chooserOf(node, name) {
      if (!choosers.size) return null;
      if (name && choosers.has(node)) return name === "value" || name === "multiple" ? node : null;
      const element = node.nodeType === Node.ELEMENT_NODE ? node : node.parentElement;
      return choosers.has(element) ? element : element?.closest("select");
    },

    forget: (node) => void choosers.delete(node),
  };
}
