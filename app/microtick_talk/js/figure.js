// The far side of the loop's figure: a label whose writes and paints are seen, and the travelling.

/**
 * A real element of the page, unseen. `note(type, text)` hears of each "dom" write and "paint".
 * @param {(type: string, text: string) => void} note
 */
export function openLabel(note) {
  const label = Object.assign(document.createElement("p"), {
    className: "scratch",
    ariaHidden: "true",
  });
  const text = label.appendChild(new Text("0"));
  document.body.append(label);
  let unpainted = false;
  // It is called in the render step, after the frame's callbacks and just before the paint.
  const rendering = new ResizeObserver(() => {
    rendering.disconnect();
    unpainted = false;
    note("paint", text.data);
  });
  Object.defineProperty(label, "textContent", {
    get: () => text.data,
    set(value) {
      text.data = value;
      note("dom", text.data);
      unpainted = true;
      rendering.observe(label);
    },
  });
  return {
    label,
    isPainted: () => !unpainted,
    close() {
      rendering.disconnect();
      label.remove();
    },
  };
}

/** Where each callback last was in each figure. @type {WeakMap<Element, Map<string, number[]>>} */
const places = new WeakMap();

/**
 * After a step: each callback travels from where it was, or from the line that has just made it.
 * @type {(figure: Element, ms: number) => void}
 */
export function travel(figure, ms) {
  const origin = figure.getBoundingClientRect();
  /** @param {Element} element */
  const placeOf = (element) => {
    const { left, top } = element.getBoundingClientRect();
    return [left - origin.left, top - origin.top];
  };
  const before = places.get(figure);
  const now = new Map();
  const line = figure.querySelector(".line.current, .cm-line.lab-current");
  const moves = before && origin.width && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const chip of figure.querySelectorAll("[data-job]")) {
    const job = chip.getAttribute("data-job") ?? "";
    if (now.has(job)) continue; // an interval runs and waits at once
    const [x, y] = placeOf(chip);
    now.set(job, [x, y]);
    const from = before?.get(job) ?? (line && chip.closest(".queue") && placeOf(line));
    if (!moves || !from || !chip.checkVisibility()) continue;
    const translate = [`${from[0] - x}px ${from[1] - y}px`, "0 0"];
    chip.animate({ translate }, { duration: ms, easing: "ease-in-out" });
  }
  places.set(figure, now);
}
