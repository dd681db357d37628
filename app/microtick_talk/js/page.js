// @ts-nocheck
// What must sit on JavaScript's side so that it does not disturb a measurement of Python.

// When frames last stopped, and for how long: [from, until], the newest first.
let gaps = [];
let lastFrame = performance.now();

function noteGap(now) {
  if (now - lastFrame > 100) gaps = [[lastFrame, now], ...gaps.slice(0, 20)];
  lastFrame = now;
}

// Whether the page had been frozen for `ms` or more, around the time that a key was pressed.
export function wasFrozenAt(time, ms) {
  noteGap(performance.now()); // a key that waited is heard before the next frame
  return gaps.some(([from, until]) => from < time && time < until && until - from >= ms);
}

// Moves the heartbeats, by script: a CSS animation would glide on while the thread is frozen.
export function beat() {
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const pulses = document.getElementsByClassName("pulse");
  const inView = new Set();
  const known = new WeakSet();
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries)
      inView[isIntersecting ? "add" : "delete"](target);
  });
  requestAnimationFrame(function frame(time) {
    requestAnimationFrame(frame);
    noteGap(performance.now());
    for (const pulse of pulses) {
      if (!known.has(pulse)) observer.observe(pulse);
      known.add(pulse);
    }
    for (const pulse of inView) {
      // With reduced motion, a counter shows the same without anything moving.
      if (calm.matches) pulse.dataset.count = `${(time / 1000).toFixed(1)} s`;
      else pulse.firstElementChild.style.left = `${50 - 46 * Math.cos(time / 450)}%`;
    }
  });
}

// Calls `near(id)` when a chapter approaches the screen, and `current(id)` when it fills it.
export function watchChapters(near, current) {
  for (const [fn, rootMargin] of [
    [near, "-80px 0px -2px"], // not the chapter under the header: it would push this one away
    [current, "-40% 0px -59%"],
  ]) {
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) if (isIntersecting) fn(target.id);
      },
      { rootMargin },
    );
    for (const section of document.querySelectorAll("main > section")) observer.observe(section);
  }
}

// Calls `near()` once, when `element` comes close to the screen.
export function whenNear(element, near) {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      near();
    },
    { rootMargin: "0px 0px -15%" },
  );
  observer.observe(element);
}

export { connect } from "./deck/speaker.js";
