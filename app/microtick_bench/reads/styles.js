// @ts-nocheck
// The six variants in JavaScript, for the browser and Node alike. styles.py is their twin.
//
// A `file` offers one read in two ways: `read(done)` calls `done(error, text)`, and `promised()`
// returns a promise of the text. A bad read goes to the tally and is not thrown, so a variant
// never ends while it still has reads in flight.

export const TEXT = "Hello, world";

export class Tally {
  wanted = 0;
  started = 0;
  inFlight = 0;
  maxInFlight = 0;
  checked = 0;
  failure = "";

  // Whether another read is due. If so, it now counts as in flight.
  start() {
    if (this.started >= this.wanted) return false;
    this.started++;
    if (++this.inFlight > this.maxInFlight) this.maxInFlight = this.inFlight;
    return true;
  }

  check = (text) => {
    if (text !== TEXT) return this.fail(`a read gave ${JSON.stringify(text)}, not "${TEXT}"`);
    this.inFlight--;
    this.checked++;
  };

  fail = (error) => {
    this.inFlight--;
    this.stop(String(error));
  };

  stop(why) {
    this.failure ||= why;
    this.wanted = 0;
  }

  report(ms) {
    return { ms, checked: this.checked, max_in_flight: this.maxInFlight, failure: this.failure };
  }
}

function callbackParallel(file, tally) {
  return new Promise((resolve) => {
    const done = (error, text) => {
      if (error) tally.fail(error);
      else tally.check(text);
      if (!tally.inFlight) resolve();
    };
    while (tally.start()) file.read(done);
  });
}

function callbackSequential(file, tally) {
  return new Promise((resolve) => {
    const next = () => (tally.start() ? file.read(done) : resolve());
    const done = (error, text) => {
      if (error) tally.fail(error);
      else tally.check(text);
      next();
    };
    next();
  });
}

function promiseParallel(file, tally) {
  const reads = [];
  while (tally.start()) reads.push(file.promised().then(tally.check, tally.fail));
  return Promise.all(reads);
}

function promiseSequential(file, tally) {
  return new Promise((resolve) => {
    const next = () => (tally.start() ? file.promised().then(arrived, failed) : resolve());
    const arrived = (text) => {
      tally.check(text);
      next();
    };
    const failed = (error) => {
      tally.fail(error);
      next();
    };
    next();
  });
}

async function awaitParallel(file, tally) {
  async function one() {
    try {
      tally.check(await file.promised());
    } catch (error) {
      tally.fail(error);
    }
  }
  const reads = [];
  while (tally.start()) reads.push(one());
  await Promise.all(reads);
}

async function awaitSequential(file, tally) {
  while (tally.start()) {
    try {
      tally.check(await file.promised());
    } catch (error) {
      tally.fail(error);
    }
  }
}

// Only Node has a `readSync()`.
function blockingSequential(file, tally) {
  while (tally.start()) {
    try {
      tally.check(file.readSync());
    } catch (error) {
      tally.fail(error);
    }
  }
}

const VARIANTS = {
  callback: { parallel: callbackParallel, sequential: callbackSequential },
  promise: { parallel: promiseParallel, sequential: promiseSequential },
  await: { parallel: awaitParallel, sequential: awaitSequential },
  blocking: { sequential: blockingSequential },
};

// One sample, as JSON. The reads go in waves of `atOnce`, which is usually all of them.
export async function sample(style, order, file, tally, reads, atOnce) {
  const began = performance.now();
  while (tally.wanted < reads && !tally.failure) {
    tally.wanted = Math.min(reads, tally.wanted + atOnce);
    await VARIANTS[style][order](file, tally);
  }
  return JSON.stringify(tally.report(performance.now() - began));
}

// Wrong on purpose: the clock stops once the reads are asked for, not once they have ended.
export async function sampleWithEarlyClock(file, tally, reads) {
  tally.wanted = reads;
  const began = performance.now();
  const ended = callbackParallel(file, tally);
  const early = tally.report(performance.now() - began);
  await ended;
  return JSON.stringify({ ...early, failure: tally.failure });
}

// `file`, with its promises made from its callback read, so that every style has the same read.
export const withOneRead = ({ read }) => ({
  read,
  promised: () =>
    new Promise((resolve, reject) =>
      read((error, text) => (error ? reject(error) : resolve(text))),
    ),
});

// No file at all: either way, the text arrives one microtask later.
const settled = Promise.resolve();
export const noFile = {
  read: (done) => void settled.then(() => done(null, TEXT)),
  promised: () => Promise.resolve(TEXT),
};
