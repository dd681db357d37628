// @ts-nocheck
// Applies patches. _codes.py has the codes with their operands, and the kinds of part.
export default function (dispatch, codesAsJson, make) {
  const codes = JSON.parse(codesAsJson);
  const { CREATE, RAW, SET, SET_AGAIN, CLEAR, REMOVE, ORDER, MOVE, WRITE, CLOSE } = codes;
  const { CHILD, ATTRIBUTE, PROPERTY, FORM, EVENT, REF } = codes;

  const dom = make.nodes();
  const text = make.text(dom);
  const controls = make.controls(dom, text);
  const parts = make.parts(dom, text, controls);
  const forms = make.forms(dom, text, controls, dispatch, codes);
  const events = make.events(dom);
  const bindings = make.bindings(dom, text, parts, forms, events, dispatch);
  const standIns = make.replaced_text(dom);
  const tree = make.instances(dom, standIns);
  const lists = make.lists(dom, text.isTyping);
  const templates = make.templates(dom, standIns.remember, codes);

  const defined = new Map();
  const instances = new Map();
  const mounts = new WeakMap();

  function hearEvent(instance, part, event) {
    controls.noteEvent(event);
    // Python answers whether its handler takes the event, whose proxy is costly.
    if (instance.withoutEvent?.[part]) dispatch(instance.id, part);
    else if (dispatch(instance.id, part, event) === false) {
      instance.withoutEvent ??= [];
      instance.withoutEvent[part] = true;
    }
  }

  function readControl({ id, nodes, parts }, part) {
    const [kind, entered] = forms.read(nodes[part], parts[part].name);
    dispatch(id, part, `${kind}:${kind === "text" ? entered : JSON.stringify(entered)}`);
  }

  function hearControl(instance, part, event, node) {
    text.noteComposition(node, event);
    if (event.type !== "compositionstart") readControl(instance, part);
  }

  function set(instance, index, value, objects) {
    const node = instance.nodes[index];
    const part = instance.parts[index];
    try {
      if (part.kind === ATTRIBUTE) parts.writeAttribute(node, part, value);
      else if (part.kind === FORM) controls.setState(node, part.name, value);
      else if (part.kind === PROPERTY) {
        const held = Array.isArray(value) ? parts.hold(instance, index, objects[value[0]]) : value;
        parts.writeProperty(node, part, held);
      } else if (instance.content) standIns.write(node, value);
      else if (part.fillsEditable && value !== null && !instance.members?.[index]) {
        text.fillEditable(instance.parents[index], `${value}`, () => {
          standIns.write(node, value);
          return node;
        });
      } else {
        controls.filling(instance.parents[index] ?? dom.parentOf(node));
        tree.setText(instance, index, value ?? "");
      }
    } catch (cause) {
      const place = `${part.name}, in the template at ${instance.template.where}`;
      reportError(new Error(`Could not set ${place}: ${cause.message}`, { cause }));
    }
  }

  // By index: this runs for each row, mostly unoptimised, where destructuring is slow.
  function create(ops, at, objects) {
    const source = ops[at + 1];
    const id = ops[at + 2];
    const owner = instances.get(ops[at + 3]);
    const into = ops[at + 4];
    if (!owner) return;
    const end = tree.endOf(owner, into);
    const parent = dom.parentOf(end);
    const instance =
      ops[at] === CREATE
        ? templates.clone(id, defined.get(source), parent)
        : Array.isArray(source)
          ? templates.adopt(id, objects[source[0]])
          : templates.parseRaw(id, source, parent);
    instances.set(id, instance);

    const { nodes, content } = instance;
    for (let part = 0; part < nodes.length; part++) {
      const { kind, name, state } = instance.parts[part];
      const node = nodes[part];
      if (kind === EVENT) events.listen(node, name, hearEvent, instance, part);
      if (kind >= EVENT) continue;
      if (kind === FORM) {
        for (const type of forms.eventsFor(name))
          events.listen(node, type, hearControl, instance, part);
        forms.onReset(node, () => readControl(instance, part));
      } else if (name === "value") forms.noteOrigin(node, id, part);
      const value = ops[at + 6 + part];
      const absent = value === null && (kind === CHILD || (kind === ATTRIBUTE && !state));
      if (!absent) set(instance, part, value, objects);
    }
    instance.content = null;
    controls.filling(parent);
    tree.insert(instance, content, owner, into, end, instances.get(ops[at + 5]));
  }

  function forget(instance) {
    instances.delete(instance.id);
    if (instance.proxies) parts.release(instance);
    if (!instance.template?.hasRef) return;
    // An element that is still in the page was moved out of its view, as a pop-up is.
    instance.nodes.forEach((node, part) => {
      if (instance.parts[part].kind === REF && dom.get(node, "isConnected")) dom.remove(node);
    });
  }

  function move(pairs, instance, part, parent) {
    for (const [row, next] of pairs) tree.relink(row, next);
    const moves = pairs.map(([row]) => [tree.nodesOf(row), tree.nodeAfter(row, parent)]);
    if (lists.moveEach(moves, parent, tree.endOf(instance, part))) return;
    lists.order(tree.membersOf(instance, part).map(tree.nodesOf), parent);
  }

  function change(code, instance, part, operand, objects) {
    if (code === SET) return set(instance, part, operand, objects);
    if (code === SET_AGAIN) {
      const edited = controls.wasJustEdited(instance.nodes[part]);
      return edited && set(instance, part, operand, objects);
    }
    const parent = dom.parentOf(tree.endOf(instance, part));
    controls.filling(parent);
    const rowsOf = (ids) => ids.map((id) => instances.get(id)).filter(Boolean);
    if (code === CLEAR) tree.visitAll(tree.clear(instance, part), forget);
    else if (code === MOVE) move(operand.map(rowsOf), instance, part, parent);
    else if (code === REMOVE) {
      const rows = rowsOf(operand);
      rows.forEach(tree.remove);
      tree.visitAll(rows, forget);
    } else if (code === ORDER) {
      const rows = rowsOf(operand);
      lists.order(rows.map(tree.nodesOf), parent);
      tree.reorder(rows, instance, part);
    }
  }

  function close(root) {
    const [element] = root.parents;
    const gone = tree.clear(root, 0);
    dom.remove(tree.endOf(root, 0));
    tree.visitAll([root, ...gone], forget);
    mounts.delete(element);
    events.close(element);
  }

  function lengthOf(ops, at) {
    const code = ops[at];
    if (code === CREATE) return 6 + defined.get(ops[at + 1]).written;
    return code === RAW ? 6 : code === CLOSE ? 2 : code === WRITE || code === CLEAR ? 3 : 4;
  }

  function run(ops, objects) {
    for (let at = 0; at < ops.length; at += lengthOf(ops, at)) {
      const code = ops[at];
      const id = ops[at + 1];
      const operand = ops[at + 2];
      try {
        if (code === CREATE || code === RAW) create(ops, at, objects);
        else if (code === WRITE) {
          const beside = Array.isArray(operand);
          bindings.write(id, beside ? objects[operand[0]] : operand, beside);
        } else if (!instances.has(id))
          continue; // its mount was disposed meanwhile
        else if (code === CLOSE) close(instances.get(id));
        else change(code, instances.get(id), operand, ops[at + 3], objects);
      } catch (error) {
        reportError(error);
      }
    }
    controls.settle();
  }

  return {
    ...bindings,
    node: (id, part) => instances.get(id)?.nodes[part],
    nodesOf: (id) => tree.nodesOf(instances.get(id)),
    isNode: (value) => value instanceof Node,
    hasBooleanProperty(tag, name) {
      const element = dom.call(document, "createElement", tag);
      for (const key in element)
        if (key.toLowerCase() === name) return typeof element[key] === "boolean";
    },
    tagOf: (element) => dom.get(element, "localName"),
    mountedOn: (element) => mounts.get(element),
    counts: () => instances.size + bindings.count(),

    apply(patch, objects) {
      forms.finishResets(); // or the patch could refill a control before its default is read
      events.during(() => run(JSON.parse(patch), objects));
    },

    define(definition) {
      const [id, markup, listed, where] = JSON.parse(definition);
      const described = listed.map(([kind, node, name, state]) => ({ kind, node, name, state }));
      const template = templates.define(markup, described, where);
      if (!template)
        return "the browser's parser drops a hole, as it does inside <template>, or on a tag that cannot stand there";
      template.written = described.filter(({ kind }) => kind < EVENT).length;
      template.hasRef = described.some(({ kind }) => kind === REF);
      defined.set(id, template);
    },

    find(target, every) {
      if (typeof target !== "string") return target instanceof Node ? [target] : undefined;
      return [...dom.call(document, "querySelectorAll", target)].slice(0, every ? undefined : 1);
    },

    open(id, element) {
      const root = templates.root(id, element);
      events.during(() => dom.call(element, "replaceChildren", root.nodes[0]));
      instances.set(id, root);
      mounts.set(element, id);
      events.open(element);
      forms.watchResets(dom.call(element, "getRootNode"));
    },
  };
}
