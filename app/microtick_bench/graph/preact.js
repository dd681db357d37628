// @ts-nocheck
// The shapes of ours.py, for @preact/signals-core.
let signal, computed, effect, batch;

export function use(library) {
  ({ signal, computed, effect, batch } = library);
}

const range = (count) => Array.from({ length: count }, (_, i) => i);
const plus = (node, amount) => computed(() => node.value + amount);
const lengthen = (node, links) => range(links).reduce((last) => plus(last, 1), node);
const writes = (source, count) => () => {
  for (let i = 1; i <= count; i++) source.value = i;
};

const shapes = {
  chain(source, watch) {
    watch(lengthen(source, 50));
    return writes(source, 400);
  },
  fan_out(source, watch) {
    for (const k of range(200)) watch(plus(source, k));
    return writes(source, 50);
  },
  diamond(source, watch) {
    const sides = range(10).map((k) => plus(source, k));
    watch(computed(() => sides.reduce((sum, side) => sum + side.value, 0)));
    return writes(source, 1500);
  },
  switching(source, watch) {
    const [odd, even] = [signal(1), signal(2)];
    for (const _ of range(50)) watch(computed(() => (source.value % 2 ? odd.value : even.value)));
    return writes(source, 150);
  },
  avoidable(source, watch) {
    watch(
      lengthen(
        computed(() => Math.floor(source.value / 100)),
        10,
      ),
    );
    return writes(source, 3000);
  },
  many_signals(_, watch) {
    const signals = range(2000).map(() => signal(0));
    signals.forEach(watch);
    return () => {
      for (let i = 1; i <= 8; i++) {
        batch(() => {
          for (const each of signals) each.value = i;
        });
      }
    };
  },
  write_then_read(source, _, seen) {
    const double = computed(() => source.value * 2);
    return () => {
      for (let i = 1; i <= 10_000; i++) {
        source.value = i;
        seen.push(double.value);
      }
    };
  },
  create_and_dispose: (_, watch) => () => {
    for (const dispose of range(3000).map((i) => watch(plus(signal(i), 1)))) dispose();
  },
};

export function run(shape) {
  const seen = [];
  const work = shapes[shape](signal(0), (node) => effect(() => void seen.push(node.value)), seen);
  seen.length = 0;
  const start = performance.now();
  work();
  return [performance.now() - start, seen];
}
