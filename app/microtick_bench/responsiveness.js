/** Records frames, the ticks of a 10 ms timer, and the delay of real input, until it is stopped. */
export function record() {
  const start = performance.now();
  const since = () => performance.now() - start;
  /** @type {{frames: number[], timers: number[], inputs: number[][]}} */
  const log = { frames: [], timers: [], inputs: [] };
  let frame = requestAnimationFrame(function next() {
    log.frames.push(since());
    frame = requestAnimationFrame(next);
  });
  const timer = setInterval(() => log.timers.push(since()), 10);
  /** @param {Event} event */
  const onInput = (event) => log.inputs.push([event.timeStamp - start, since()]);
  addEventListener("keydown", onInput, true);
  addEventListener("pointerdown", onInput, true);
  return {
    since,
    stop() {
      cancelAnimationFrame(frame);
      clearInterval(timer);
      removeEventListener("keydown", onInput, true);
      removeEventListener("pointerdown", onInput, true);
      return JSON.stringify({ ...log, end: since() });
    },
  };
}
