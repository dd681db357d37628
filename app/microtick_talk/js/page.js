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

// Notes each frame. With reduced motion, a clock that ticks in each frame stands for the ball.
export function beat() {
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const pulses = document.getElementsByClassName("pulse");
  requestAnimationFrame(function frame(time) {
    requestAnimationFrame(frame);
    noteGap(performance.now());
    if (calm.matches) for (const pulse of pulses) pulse.dataset.count = (time / 1000).toFixed(1);
  });
}

// Calls `ahead(paths)` with the pictures whose next paragraph the reader has not yet come to. In the
// screen's lowest quarter it does not count, or bringing a picture into view would end its guess.
export function watchPictures(ahead) {
  const paths = new Map();
  for (const picture of document.querySelectorAll("main [data-figure]:has(.picture)")) {
    // One that was on the screen before Python came has been seen with its answer.
    const isBelow = (element) => element.getBoundingClientRect().top > innerHeight;
    // The chapter first, which needs no layout of what is in it.
    if (
      picture.closest("details:not([open])") ||
      [picture.closest("section"), picture].some(isBelow)
    )
      paths.set(picture.parentElement.querySelector(".figure-end"), picture.dataset.figure);
  }
  const tell = () => ahead([...paths.values()].join(" "));
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) if (isIntersecting) paths.delete(target);
      tell();
    },
    { rootMargin: "1000000px 0px -25%" }, // all that lies above the screen too
  );
  for (const end of paths.keys()) observer.observe(end);
  tell();
}

// Calls `near(path)` when a figure approaches the screen, and `current(id)` when a chapter fills it.
export function watchPage(near, current) {
  for (const [selector, rootMargin, tell] of [
    ["[data-figure]", "70% 0px", (figure) => near(figure.dataset.figure)],
    ["main > section", "-40% 0px -59%", (section) => current(section.id)],
  ]) {
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) if (isIntersecting) tell(target);
      },
      { rootMargin },
    );
    for (const element of document.querySelectorAll(selector)) observer.observe(element);
  }
}

export { connect } from "./deck/speaker.js";
