// @ts-nocheck
// Applies patches. _codes.py has the codes with their operands, and the kinds of part.
export default function (dispatch, codes, makeTemplates, makeLists, makeEvents, makeForms) {
  const { CREATE, RAW, SET, CLEAR, REMOVE, ORDER, WRITE, CLOSE, ...kinds } = JSON.parse(codes);
  const { CHILD, ATTRIBUTE, PROPERTY, FORM, EVENT } = kinds;
  const XLINK = "http://www.w3.org/1999/xlink";

  const forms = makeForms();
  const events = makeEvents();
  const lists = makeLists(forms.isTyping);
  const { define, clone, parseRaw } = makeTemplates();

  const templates = new Map();
  const instances = new Map(); // id -> { nodes, first, last, template, members, proxies }
  const bindings = new Map();
  const mounts = new WeakMap();
  const choosers = new Set(); // touched by the patch under way

  // These may be written in any case, as in onClick. A custom event's name is taken as it stands.
  const isStandardEvent = (name) =>
    `on${name}` in HTMLElement.prototype ||
    /^(focus(in|out)|composition(start|update|end)|touch(start|move|end|cancel))$/.test(name);

  const hearEvent = (instance, part, event) => dispatch(instance.id, part, event);

  function hearForm(instance, part, event, node) {
    forms.noteComposition(node, event);
    if (event.type === "compositionstart") return;
    const entered = forms.read(node, instance.template.parts[part].name);
    dispatch(instance.id, part, JSON.stringify(entered));
  }

  // A value that came beside the JSON is held by `holder`, until it is replaced or dropped.
  function hold(holder, key, [value, proxies]) {
    holder.proxies ??= new Map();
    const old = holder.proxies.get(key);
    holder.proxies.set(key, proxies);
    for (const proxy of old ?? []) proxy.destroy();
    return value;
  }

  function release(holder) {
    for (const proxies of holder.proxies?.values() ?? []) for (const p of proxies) p.destroy();
  }

  function setAttribute(node, name, value) {
    if (value === null) node.removeAttribute(name);
    else if (name.startsWith("xlink:")) node.setAttributeNS(XLINK, name, value);
    else node.setAttribute(name, value);
    // Once the user has touched a control, it no longer follows these attributes by itself.
    if (name === "checked" || name === "selected") node[name] = value !== null;
    else if (name === "value" && node.localName === "input" && node.isConnected) {
      forms.writeText(node, value);
    }
  }

  function set(instance, part, value, objects) {
    const node = instance.nodes[part];
    const { kind, name } = instance.template.parts[part];
    try {
      if (kind === CHILD) node.data = value ?? "";
      else if (kind === ATTRIBUTE) setAttribute(node, name, value);
      else if (kind === FORM) forms.write(node, name, value);
      else if (Array.isArray(value)) node[name] = hold(instance, part, objects[value[0]]);
      else if (name === "value" && typeof value === "string") forms.write(node, name, value);
      else node[name] = value;
    } catch (cause) {
      const place = `${name}, in the template at ${instance.template.where}`;
      reportError(new Error(`Could not set ${place}: ${cause.message}`, { cause }));
    }
    if (kind === FORM || (kind === PROPERTY && name === "value")) choosers.add(node);
  }

  function touch(node, name) {
    const chooser = forms.chooserOf(node, name);
    if (chooser) choosers.add(chooser);
  }

  function create(ops, at, objects) {
    // By index: this runs for each row, mostly unoptimised, where destructuring is slow.
    const source = ops[at + 1];
    const id = ops[at + 2];
    const into = ops[at + 4];
    const template = ops[at] === CREATE ? templates.get(source) : null;
    const end = at + 6 + (template?.written ?? 0);
    const parent = instances.get(ops[at + 3]);
    if (!parent) return end;
    const next = instances.get(ops[at + 5])?.first ?? parent.nodes[into];
    const container = next.parentNode;
    if (!container) return end; // other code has emptied the element

    const instance = template ? clone(template, container) : parseRaw(source, container);
    instance.id = id;
    instance.template = template;
    instances.set(id, instance);
    parent.members ??= [];
    parent.members[into] ??= new Set();
    parent.members[into].add(instance);

    const { nodes } = instance;
    for (let part = 0; part < nodes.length; part++) {
      const { kind, name } = template.parts[part];
      const value = kind < EVENT ? ops[at + 6 + part] : null;
      if (kind === FORM) {
        for (const type of forms.eventsFor(name))
          events.listen(nodes[part], type, hearForm, instance, part);
      } else if (kind === EVENT) events.listen(nodes[part], name, hearEvent, instance, part);
      else if (name === "value") forms.noteOrigin(nodes[part], id, part);
      if (value !== null || kind === FORM || kind === PROPERTY) set(instance, part, value, objects);
    }
    container.insertBefore(instance.content, next);
    instance.content = null;
    touch(container);
    return end;
  }

  // A loop, since trees outgrow the stack.
  function forget(top) {
    for (const work = [top]; work.length; ) {
      const instance = work.pop();
      instances.delete(instance.id);
      if (instance.proxies) release(instance);
      if (instance.template?.hasForm) instance.nodes.forEach(forms.forget);
      instance.members?.forEach(
        (members) => void members.forEach((member) => void work.push(member)),
      );
    }
  }

  function clear(instance, into) {
    const members = instance.members?.[into];
    if (!members) return;
    lists.clear(members, instance.nodes[into]);
    members.forEach(forget);
    members.clear();
  }

  function write(id, value, beside) {
    const binding = bindings.get(id);
    if (!binding) return;
    const { elements, prop, twoWay, isText } = binding;
    let written = beside ? hold(binding, 0, value) : (value ?? null);
    if (isText && typeof written === "number") written = `${written}`;
    for (const element of elements) {
      if (prop === "value" && isText) forms.writeText(element, written);
      else if (!twoWay || !Object.is(element[prop], written)) element[prop] = written;
    }
  }

  function change(code, instance, part, operand, objects) {
    if (code === SET) set(instance, part, operand, objects);
    else if (code === CLEAR) clear(instance, part);
    else {
      const rows = operand.map((id) => instances.get(id)).filter(Boolean);
      if (code === ORDER && rows.length) lists.order(rows);
      for (const row of code === REMOVE ? rows : []) {
        lists.remove(row);
        instance.members[part].delete(row);
        forget(row);
      }
    }
    touch(instance.nodes[part], instance.template.parts[part].name);
  }

  function close(root) {
    clear(root, 0);
    root.nodes[0].remove();
    instances.delete(root.id);
    mounts.delete(root.element);
    events.close(root.element);
  }

  function run(ops, objects) {
    for (let at = 0; at < ops.length; ) {
      const code = ops[at];
      if (code === CREATE || code === RAW) {
        at = create(ops, at, objects);
        continue;
      }
      const id = ops[at + 1];
      const operand = ops[at + 2];
      try {
        const instance = instances.get(id); // gone, if its mount was disposed meanwhile
        if (code === WRITE) {
          write(id, Array.isArray(operand) ? objects[operand[0]] : operand, Array.isArray(operand));
        } else if (instance && code === CLOSE) close(instance);
        else if (instance) change(code, instance, operand, ops[at + 3], objects);
      } catch (error) {
        reportError(error);
      }
      at += code === CLOSE ? 2 : code === WRITE || code === CLEAR ? 3 : 4;
    }
    forms.settle(choosers);
    choosers.clear();
  }

  return {
    apply: (patch, objects) => events.during(() => run(JSON.parse(patch), objects)),
    write,
    node: (id, part) => instances.get(id)?.nodes[part],
    mountedOn: (element) => mounts.get(element),
    counts: () => instances.size + bindings.size,

    define(definition) {
      const [id, markup, listed, where] = JSON.parse(definition);
      const parts = listed.map(([kind, node, name]) => {
        const standard = kind === EVENT && isStandardEvent(name.toLowerCase());
        return { kind, node, name: standard ? name.toLowerCase() : name };
      });
      const template = define(markup, parts, where);
      if (!template)
        return "the browser's parser drops a hole, as it does inside <template>, or on a tag that cannot stand there";
      template.written = parts.filter(({ kind }) => kind < EVENT).length;
      template.hasForm = parts.some(({ kind, name }) => kind === FORM || name === "value");
      templates.set(id, template);
      for (const { kind, name } of parts) {
        if (kind === EVENT) events.expect(name);
        if (kind === FORM) forms.eventsFor(name).forEach(events.expect);
      }
    },

    find(target, every) {
      if (typeof target !== "string") return target instanceof Node ? [target] : undefined;
      return [...document.querySelectorAll(target)].slice(0, every ? undefined : 1);
    },

    open(id, element) {
      const anchor = new Text();
      events.during(() => element.replaceChildren(anchor));
      instances.set(id, { id, element, nodes: [anchor] });
      mounts.set(element, id);
      events.open(element);
    },

    checkProperty(elements, prop) {
      if (elements.some((element) => element.localName === "script")) return "it is a script";
      const [element] = elements;
      if (prop.startsWith("on") && prop in HTMLElement.prototype) return "it is an event handler";
      if (prop in element) return;
      const meant = { class: "classname", for: "htmlfor" }[prop] ?? prop.toLowerCase();
      for (const name in element) if (name.toLowerCase() === meant) return `it is spelled ${name}`;
    },

    describeProperty(elements, prop) {
      const element =
        elements.find((e) => ["a", "area", "object"].includes(e.localName)) ?? elements[0];
      return [element.localName ?? "", typeof element[prop] === "string"];
    },

    bind(id, elements, prop, names, isText) {
      const stop = new AbortController();
      const types = names.split(" ").filter(Boolean);
      bindings.set(id, { elements, prop, stop, isText, twoWay: types.length > 0 });
      for (const element of types.length ? elements : []) {
        const copy = (event) => {
          forms.noteComposition(element, event);
          // What was written during a composition was held back, so its end counts as input.
          const ended = event.type === "compositionend" && types.includes("input");
          if (ended || types.includes(event.type))
            events.whenIdle(event, () => dispatch(id, 0, element[prop]));
        };
        for (const type of [...types, "compositionstart", "compositionend"]) {
          element.addEventListener(type, copy, { signal: stop.signal });
        }
      }
    },

    unbind(id) {
      const binding = bindings.get(id);
      bindings.delete(id);
      binding.stop.abort();
      release(binding);
    },
  };
}
