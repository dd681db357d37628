// The four shapes of event: how each is sent, what the page must then show, and JavaScript by hand.

const ROWS = 1000;
/** @type {(box: Element, selector: string) => any} */
const find = (box, selector) => box.querySelector(selector);
/** @type {(box: Element) => (n: number) => void} */
const sendMessages = (box) => (detail) => box.dispatchEvent(new CustomEvent("tick", { detail }));

/** @type {(box: Element, markup: string) => Text[]} */
function fill(box, markup) {
  box.innerHTML = markup;
  return [...box.querySelectorAll("p")].map((p) => p.appendChild(new Text()));
}

/**
 * `sender` gives a function that sends the event number `n`, from 1 on. `shown` is then the text of
 * the paragraph number `at`.
 * @type {Record<string, {sender: (box: Element) => (n: number) => void, shown: (n: number) => [at: number, text: string][], byHand: (box: Element) => void}>}
 */
const SHAPES = {
  message: {
    sender: sendMessages,
    shown: (n) => [[0, `${n}`]],
    byHand(box) {
      const [text] = fill(box, "<p></p>");
      box.addEventListener("tick", (/** @type {any} */ event) => {
        text.data = event.detail;
      });
    },
  },
  click: {
    sender(box) {
      const button = find(box, "button");
      return () => button.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    },
    shown: (n) => [[0, `${n}`]],
    byHand(box) {
      const [text] = fill(box, "<button>Add</button><p></p>");
      let count = 0;
      find(box, "button").addEventListener("click", () => {
        text.data = `${++count}`;
      });
    },
  },
  typing: {
    sender(box) {
      const field = find(box, "input");
      return (n) => {
        field.value = `name ${n}`;
        field.dispatchEvent(new InputEvent("input", { bubbles: true }));
      };
    },
    shown: (n) => [
      [0, `name ${n}`],
      [1, `NAME ${n}`],
    ],
    byHand(box) {
      const [typed, upper] = fill(box, "<input><p></p><p></p>");
      find(box, "input").addEventListener("input", (/** @type {any} */ { target }) => {
        [typed.data, upper.data] = [target.value, target.value.toUpperCase()];
      });
    },
  },
  row: {
    sender: sendMessages,
    shown: (n) => [[n % ROWS, `${n}`]],
    byHand(box) {
      const texts = fill(box, "<p></p>".repeat(ROWS));
      box.addEventListener("tick", (/** @type {any} */ { detail }) => {
        texts[detail % ROWS].data = detail;
      });
    },
  },
};

/** @type {(shape: string, box: Element) => void} */
export const byHand = (shape, box) => SHAPES[shape].byHand(box);

/** @type {WeakMap<Element, number>} */
const sent = new WeakMap();

/**
 * Sends `count` events, each after the last one's microtask. Gives the milliseconds.
 * @type {(shape: string, box: Element, count: number) => Promise<number>}
 */
export async function send(shape, box, count) {
  const [sendOne, first] = [SHAPES[shape].sender(box), sent.get(box) ?? 0];
  await null; // off Python's stack, as a real event is
  const start = performance.now();
  for (let n = first + 1; n <= first + count; n++) {
    sendOne(n);
    await null;
  }
  const took = performance.now() - start;
  sent.set(box, first + count);
  for (const [at, text] of SHAPES[shape].shown(first + count)) {
    const found = box.querySelectorAll("p")[at].textContent;
    if (found !== text) throw new Error(`${box.id} shows ${found}, not ${text}`);
  }
  return took;
}

/**
 * How often Python calls JavaScript for one event. Pyodide makes each such call through `apply.apply`.
 * @type {(shape: string, box: Element, atEachEnd: () => void) => Promise<number>}
 */
export async function callsFromPython(shape, box, atEachEnd) {
  const { apply } = Function.prototype;
  let calls = 0;
  await null;
  atEachEnd();
  /** @type {any} */ (apply).apply = (/** @type {any} */ fn, /** @type {any} */ args) => {
    calls++;
    return Reflect.apply(apply, fn, args);
  };
  try {
    await send(shape, box, 1);
  } finally {
    Reflect.deleteProperty(apply, "apply");
  }
  atEachEnd();
  return calls;
}
