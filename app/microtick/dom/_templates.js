// @ts-nocheck
// Parses a template's markup once for each namespace that it is used in, and clones it.
export default function () {
  const SVG = "http://www.w3.org/2000/svg";
  const MATH = "http://www.w3.org/1998/Math/MathML";
  const HOLDS_HTML = new Set(["foreignObject", "desc", "title", "mtext", "annotation-xml"]);
  const NO_TEXT = new Set(["table", "thead", "tbody", "tfoot", "tr", "colgroup"]);

  // The element that markup must be wrapped in, to be parsed as it would be inside `parent`.
  function wrapperFor(parent) {
    const namespace = parent.namespaceURI;
    if ((namespace !== SVG && namespace !== MATH) || HOLDS_HTML.has(parent.localName)) return "";
    return namespace === SVG ? "svg" : "math";
  }

  function parse(markup, wrapper) {
    const template = document.createElement("template");
    template.innerHTML = wrapper ? `<${wrapper}>${markup}</${wrapper}>` : markup;
    const { content } = template;
    if (wrapper) content.firstChild.replaceWith(...content.firstChild.childNodes);
    return content;
  }

  // Takes the markers out of `parent`, and notes the way to each as a list of child positions.
  function findMarkers(parent, way, ways) {
    let position = 0;
    for (const node of [...parent.childNodes]) {
      const here = [...way, position];
      if (node.nodeType === Node.TEXT_NODE) {
        if (NO_TEXT.has(parent.localName) && !node.data.trim()) {
          node.remove();
          continue;
        }
      } else if (node.nodeType === Node.COMMENT_NODE) {
        const marker = /^microtick:(\d+)$/.exec(node.data);
        if (marker) {
          ways[marker[1]] = here;
          node.replaceWith(""); // holds the hole's text, or stands after its views
        }
      } else {
        if (node.hasAttribute("data-microtick")) {
          ways[node.getAttribute("data-microtick")] = here;
          node.removeAttribute("data-microtick");
        }
        findMarkers(node, here, ways);
      }
      position++;
    }
  }

  function prepare(template, wrapper) {
    const content = parse(template.markup, wrapper);
    // An instance is the nodes from its first to its last, so no hole may grow before the first.
    if (!content.firstChild || content.firstChild.nodeType === Node.COMMENT_NODE)
      content.prepend("");
    const ways = [];
    findMarkers(content, [], ways);
    const single = content.childNodes.length === 1;
    return {
      original: single ? content.firstChild : content,
      ways: template.parts.map(({ node }) => (single ? ways[node]?.slice(1) : ways[node])),
      single,
    };
  }

  return {
    define(markup, parts, where) {
      const template = { markup, parts, where, variants: {} };
      template.variants[""] = prepare(template, "");
      return template.variants[""].ways.includes(undefined) ? null : template;
    },

    // A copy to go inside `parent`: its root or fragment, and the node of each part.
    clone(template, parent) {
      const wrapper = wrapperFor(parent);
      template.variants[wrapper] ??= prepare(template, wrapper);
      const { original, ways, single } = template.variants[wrapper];
      // Imported, not cloned, so that custom elements exist before they get their properties.
      const content = document.importNode(original, true);
      const nodes = new Array(ways.length);
      for (let part = 0; part < ways.length; part++) {
        let node = content;
        for (let depth = 0, way = ways[part]; depth < way.length; depth++) {
          node = node.firstChild;
          for (let i = way[depth]; i > 0; i--) node = node.nextSibling;
        }
        nodes[part] = node;
      }
      const first = single ? content : content.firstChild;
      return { content, nodes, first, last: single ? content : content.lastChild };
    },

    parseRaw(markup, parent) {
      const content = parse(markup, wrapperFor(parent));
      content.prepend("");
      return { content, nodes: [], first: content.firstChild, last: content.lastChild };
    },
  };
}
