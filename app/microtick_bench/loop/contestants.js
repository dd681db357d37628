// @ts-nocheck
// JavaScript's steps, for reference. Each runs `count` steps, one after the other.
const rescheduling = (schedule) => (count) =>
  new Promise((done) => {
    let left = count;
    const step = () => (left-- ? schedule(step) : done());
    step();
  });

const { port1, port2 } = new MessageChannel();

export const steps = {
  async await(count) {
    for (let i = 0; i < count; i++) await Promise.resolve(i);
  },
  chain: rescheduling((step) => void Promise.resolve().then(step)),
  microtask: rescheduling(queueMicrotask),
  task: rescheduling((step) => {
    port1.onmessage = step;
    port2.postMessage(0);
  }),
  timer: rescheduling((step) => setTimeout(step, 0)),
};
