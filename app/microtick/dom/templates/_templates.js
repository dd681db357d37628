// @ts-nocheck
// Parses a template's markup once for each namespace that it is used in, and clones it.
export default function (dom, remember, { CHILD, ATTRIBUTE, EVENT }) {
  const { firstChildOf, nextOf, childrenOf, importNode, get, call } = dom;
  const SVG = "http://www.w3.org/2000/svg";
  const MATH = "http://www.w3.org/1998/Math/MathML";
  const HOLDS_HTML = new Set(["foreignObject", "desc", "title", "mtext", "annotation-xml"]);
  const NO_TEXT = new Set(["table", "thead", "tbody", "tfoot", "tr", "colgroup"]);
  const NO_HANDLER_PROPERTY =
    /^(focus(in|out)|composition(start|update|end)|touch(start|move|end|cancel))$/;
  // The events whose names are not those of their attributes.
  const SVG_EVENTS = { begin: "beginEvent", end: "endEvent", repeat: "repeatEvent" };
  const PREFIXED_EVENTS = ["AnimationEnd", "AnimationIteration", "AnimationStart", "TransitionEnd"];

  // The element that markup must be wrapped in, to be parsed as it would be inside `parent`.
  function wrapperFor(parent) {
    if (parent instanceof HTMLElement || HOLDS_HTML.has(parent.localName)) return "";
    return { [SVG]: "svg", [MATH]: "math" }[parent.namespaceURI] ?? "";
  }

  function parse(markup, wrapper) {
    const template = call(document, "createElement", "template");
    template.innerHTML = wrapper ? `<${wrapper}>${markup}</${wrapper}>` : markup;
    const { content } = template;
    if (wrapper) content.firstChild.replaceWith(...content.firstChild.childNodes);
    return content;
  }

  function takeAttribute(element, name) {
    const value = call(element, "getAttribute", name);
    call(element, "removeAttribute", name);
    return value;
  }

  // Takes the markers out of `parent`. Notes each one's node, and the way to it as child positions.
  function findMarkers(parent, way, found) {
    let position = 0;
    for (const node of childrenOf(parent)) {
      const here = [...way, position];
      if (node instanceof Text) {
        if (NO_TEXT.has(get(parent, "localName")) && !node.data.trim()) {
          node.remove();
          continue;
        }
      } else if (node instanceof Comment) {
        const marker = /^microtick:(\d+)$/.exec(node.data);
        if (marker) {
          found[marker[1]] = { way: here, element: parent };
          node.replaceWith(""); // holds the hole's text, or stands after its views
        }
      } else {
        const number = takeAttribute(node, "data-microtick");
        if (number !== null) found[number] = { way: here, element: node };
        // Through the style object, which a Content-Security-Policy allows.
        const style = takeAttribute(node, "data-microtick-style");
        if (style !== null) get(node, "style").cssText = style;
        findMarkers(node, here, found);
      }
      position++;
    }
  }

  // A standard event may be written in any case, as in onClick. Any other is taken as it stands.
  function eventName(element, written) {
    const name = written.toLowerCase();
    if (element instanceof SVGAnimationElement && name in SVG_EVENTS) return SVG_EVENTS[name];
    const prefixed = PREFIXED_EVENTS.find((end) => name === `webkit${end.toLowerCase()}`);
    if (prefixed) return `webkit${prefixed}`;
    const standard = `on${name}` in Object.getPrototypeOf(element);
    return standard || NO_HANDLER_PROPERTY.test(name) ? name : written;
  }

  // A part as it applies to its element: the parser knows that "viewbox" is SVG's viewBox.
  function adapted(part, element, all) {
    const { kind, name } = part;
    if (kind === EVENT) return { ...part, name: eventName(element, name) };
    if (kind === CHILD) {
      const alone = childrenOf(element).length === 1;
      const editable = (other) =>
        other.element === element && /^contenteditable$/i.test(other.name);
      const isEditable =
        element instanceof Element &&
        (call(element, "hasAttribute", "contenteditable") || all.some(editable));
      return { ...part, alone, fillsEditable: alone && isEditable };
    }
    const tag = get(element, "localName");
    if (kind !== ATTRIBUTE) return { ...part, tag };
    if (element instanceof HTMLElement) return { ...part, tag, name: name.toLowerCase() };
    const wrapper = element.namespaceURI === SVG ? "svg" : "math";
    const [probe] = parse(`<x ${name}></x>`, wrapper).firstChild.attributes;
    return { ...part, tag, name: probe.name, namespace: probe.namespaceURI };
  }

  function prepare({ markup, parts }, wrapper) {
    const content = parse(markup, wrapper);
    for (const root of content.querySelectorAll("template[data-microtick-root]")) {
      root.replaceWith(root.content ?? root.firstChild);
    }
    // A hole's views stand before its node, so an instance cannot start with one.
    if (!content.firstChild || content.firstChild instanceof Comment) content.prepend("");
    const found = [];
    findMarkers(content, [], found);
    const placed = parts.map((part) => ({ ...part, ...found[part.node] }));
    if (placed.some(({ way }) => !way)) return null;
    const single = content.childNodes.length === 1;
    return {
      original: single ? content.firstChild : content,
      single,
      parts: placed.map((part) => ({
        ...adapted(part, part.element, placed),
        way: single ? part.way.slice(1) : part.way,
        atTop: part.way.length === 1,
      })),
    };
  }

  function childrenToKeep(parent) {
    const children = childrenOf(parent);
    children.forEach(remember);
    return children;
  }

  // Every instance has the same fields in the same order, which keeps the code that reads them fast.
  const instanceOf = (id, template, parts, content, roots) => ({
    id,
    template,
    parts,
    content,
    roots,
    nodes: new Array(parts.length),
    parents: new Array(parts.length),
    siblings: undefined,
    container: undefined,
    members: undefined,
    owner: undefined,
    into: 0,
    previous: undefined,
    next: undefined,
    proxies: undefined,
  });

  const adopters = new WeakMap();

  return {
    define(markup, parts, where) {
      const template = { markup, parts, where, variants: {} };
      template.variants[""] = prepare(template, "");
      return template.variants[""] && template;
    },

    // A copy to go inside `parent`.
    clone(id, template, parent) {
      const wrapper = wrapperFor(parent);
      template.variants[wrapper] ??= prepare(template, wrapper);
      const { original, parts, single } = template.variants[wrapper];
      // Imported, not cloned, so that custom elements exist before they get their properties.
      const content = importNode(document, original, true);
      const roots = single ? [content] : childrenToKeep(content);
      if (single) remember(content);
      const instance = instanceOf(id, template, parts, content, roots);
      for (let index = 0; index < parts.length; index++) {
        const { kind, way, atTop, alone } = parts[index];
        let node = content;
        let above;
        for (let depth = 0; depth < way.length; depth++) {
          above = node;
          node = firstChildOf(node);
          for (let i = way[depth]; i > 0; i--) node = nextOf(node);
        }
        instance.nodes[index] = node;
        if (kind !== CHILD || atTop) continue;
        instance.parents[index] = above;
        if (alone) continue;
        instance.siblings ??= [];
        const first = instance.parents.indexOf(above);
        instance.siblings[index] = instance.siblings[first] ?? childrenToKeep(above);
      }
      return instance;
    },

    parseRaw(id, markup, parent) {
      const content = parse(markup, wrapperFor(parent));
      content.prepend("");
      return instanceOf(id, null, [], content, childrenToKeep(content));
    },

    // A node can be in one place only. The hole that had it lets go, or would remove it later.
    adopt(id, node) {
      const earlier = adopters.get(node);
      if (earlier) earlier.roots = earlier.roots.filter((root) => root !== node);
      const content = new DocumentFragment();
      content.append("", node);
      adopters.set(node, instanceOf(id, null, [], content, childrenToKeep(content)));
      return adopters.get(node);
    },

    // What a mount's view stands in: one hole, which fills `element`.
    root(id, element) {
      const instance = instanceOf(id, null, [{ kind: CHILD }], null, []);
      instance.nodes[0] = new Text();
      instance.parents[0] = element;
      return instance;
    },
  };
}
