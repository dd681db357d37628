// After a step of a replay, moves each callback and the loop's marker along the ring to where it now
// is. figure/ring.py draws that ring. Angles are in degrees, clockwise from the top.

/** @typedef {[number, number]} Point */
/** @typedef {{at: Point, place: string}} Position */

/** @type {Record<string, number>} */
const ANGLES = {
  stack: 0,
  between: 35,
  microtask: 90,
  promise: 90,
  frame: 180,
  task: 270,
  timer: 270,
};
const RADIUS = 0.42; // of the ring's width

/** @type {WeakMap<Element, {step: number, marker: string, jobs: Map<string, Position>}>} */
const earlier = new WeakMap();

/** Points on a circle, every ten degrees or less. @type {(centre: Point, r: number, from: number, to: number) => Point[]} */
function arc([x, y], r, from, to) {
  const count = Math.max(1, Math.ceil(Math.abs(to - from) / 10));
  return Array.from({ length: count + 1 }, (_, i) => {
    const angle = ((from + ((to - from) * i) / count) * Math.PI) / 180;
    return [x + r * Math.sin(angle), y - r * Math.cos(angle)];
  });
}

/** Moves `element`, which stands at the last point, along all of them at an even speed.
 * @type {(element: Element, points: Point[], ms: number) => void} */
function follow(element, points, ms) {
  const [endX, endY] = points[points.length - 1];
  let length = 0;
  const distances = points.map(([x, y], i) => {
    length += i && Math.hypot(x - points[i - 1][0], y - points[i - 1][1]);
    return length;
  });
  if (length < 1) return;
  const keyframes = points.map(([x, y], i) => ({
    translate: `${x - endX}px ${y - endY}px`,
    offset: distances[i] / length,
  }));
  element.animate(keyframes, { duration: ms, easing: "ease-in-out" });
}

/**
 * `source` is the queue from which a callback has just started, if one has.
 * @type {(drawing: Element, step: number, source: string, ms: number) => void}
 */
export function travel(drawing, step, source, ms) {
  for (const moving of drawing.querySelectorAll(".marker, [data-job]"))
    for (const animation of moving.getAnimations()) animation.finish();
  const origin = drawing.getBoundingClientRect();
  /** @type {(element: Element) => Point} */
  const centreOf = (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [left + width / 2 - origin.left, top + height / 2 - origin.top];
  };
  const [ring, marker] = /** @type {HTMLElement[]} */ ([
    ...drawing.querySelectorAll(".ring, .marker"),
  ]);
  const [centre, r] = [centreOf(ring), ring.offsetWidth * RADIUS];
  const shortcut = arc([centre[0] + r, centre[1] - r], r, 180, 270);

  /** @type {(from: string, to: string) => Point[]} */
  function route(from, to) {
    if (ANGLES[from] === ANGLES[to]) return []; // from a waiting place into its queue
    if (to !== "stack") return arc(centre, r, ANGLES[from], ANGLES[to]);
    if (from === "frame") return [];
    return ANGLES[from] === ANGLES.microtask ? shortcut : arc(centre, r, ANGLES[from], 360);
  }

  const before = earlier.get(drawing);
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const moves = before?.step === step - 1 && origin.width > 0 && !isCalm;
  /** @type {Map<string, Position>} */
  const jobs = new Map();
  for (const chip of drawing.querySelectorAll("[data-job]")) {
    const job = chip.getAttribute("data-job") ?? "";
    if (jobs.has(job)) continue; // an interval runs and waits at once
    const place = chip.closest("[data-place]")?.getAttribute("data-place") ?? "";
    const at = centreOf(chip);
    jobs.set(job, { at, place });
    // A new callback comes from the code on the stack.
    const from = before?.jobs.get(job) ?? { at: arc(centre, r, 0, 0)[0], place: "stack" };
    if (moves && (place !== "stack" || before.jobs.has(job)))
      follow(chip, [from.at, ...route(from.place, place), at], ms);
  }

  const stop = marker.dataset.stop ?? "";
  if (moves) {
    const [from, to] = [ANGLES[before.marker], ANGLES[stop]];
    const way =
      source === "microtask"
        ? [...arc(centre, r, from, ANGLES.microtask), ...shortcut]
        : arc(centre, r, from, source || to < from ? to + 360 : to);
    follow(marker, way, ms);
  }
  earlier.set(drawing, { step, marker: stop, jobs });
}
