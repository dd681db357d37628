// The DOM's members, taken from its prototypes. A form's controls shadow the form's own members by
// their names, as <button name=remove> does, and named forms and images shadow the document's.
export default function () {
  /** @type {(fn: Function) => (node: any, ...rest: any[]) => any} */
  const method = (fn) => Function.prototype.call.bind(fn);
  /** @type {(kind: Function, name: string) => (node: any) => any} */
  const getter = (kind, name) =>
    method(/** @type {Function} */ (Object.getOwnPropertyDescriptor(kind.prototype, name)?.get));

  const parentOf = getter(Node, "parentNode");
  const firstChildOf = getter(Node, "firstChild");
  const nextOf = getter(Node, "nextSibling");
  const removeChild = method(Node.prototype.removeChild);

  /** @type {(node: any, name: string) => any} */
  const get = (node, name) =>
    node instanceof HTMLFormElement || node instanceof Document
      ? Reflect.get(Object.getPrototypeOf(node), name, node)
      : node[name];

  return {
    parentOf,
    firstChildOf,
    nextOf,
    insertBefore: method(Node.prototype.insertBefore),
    importNode: method(Document.prototype.importNode),
    setAttribute: method(Element.prototype.setAttribute),
    removeAttribute: method(Element.prototype.removeAttribute),
    listen: method(EventTarget.prototype.addEventListener),
    get,

    /** @type {(node: any, name: string, ...args: unknown[]) => any} */
    call: (node, name, ...args) => get(node, name).apply(node, args),

    /** @type {(node: any, name: string, value: unknown) => void} */
    set(node, name, value) {
      if (node instanceof HTMLFormElement && name in HTMLFormElement.prototype) {
        Reflect.set(Object.getPrototypeOf(node), name, value, node);
      } else node[name] = value;
    },

    /** @param {Node} node */
    remove(node) {
      const parent = parentOf(node);
      if (parent) removeChild(parent, node);
    },

    /** @type {(parent: Node) => Node[]} */
    childrenOf(parent) {
      const children = [];
      for (let node = firstChildOf(parent); node; node = nextOf(node)) children.push(node);
      return children;
    },
  };
}
