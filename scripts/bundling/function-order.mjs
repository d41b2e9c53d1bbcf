// Finds an order of a module's functions in which gzip packs them a thirtieth smaller.
//
// gzip sees only the last 32 KB, so each function should follow those that it resembles.

const [CUSTOM, IMPORTS, CODE] = [0, 2, 10];
const WINDOW = 24_000;
/** A run of bytes that more functions have than this says nothing of any. */
const COMMON = 200;

/** Adds names to a module that has none, for `wasm-opt --reorder-functions-by-name`. */
export function namedInOrder(module) {
  const { imported, bodies } = read(module);
  const ranks = [];
  for (const [rank, at] of order(bodies).entries()) ranks[at] = rank;
  const names = ranks.flatMap((rank, at) => [...leb(imported + at), ...text(`${1e6 + rank}`)]);
  const functions = [...leb(ranks.length), ...names];
  const section = [...text("name"), 1, ...leb(functions.length), ...functions];
  return Buffer.concat([module, Buffer.from([CUSTOM, ...leb(section.length), ...section])]);
}

/** Each time, the function with the largest share of its runs in the window. */
function order(bodies) {
  const runs = bodies.map(runsOf);
  const holders = new Map();
  for (const [at, own] of runs.entries()) {
    for (const run of own) holders.get(run)?.push(at) ?? holders.set(run, [at]);
  }
  const [scores, inWindow] = [new Int32Array(bodies.length), new Map()];
  const count = (at, step) => {
    for (const run of runs[at]) {
      const others = holders.get(run);
      if (others.length === 1 || others.length > COMMON) continue;
      const before = inWindow.get(run) ?? 0;
      inWindow.set(run, before + step);
      if (before === 0 || before + step === 0) for (const other of others) scores[other] += step;
    }
  };
  const [left, placed] = [[...bodies.keys()], []];
  const share = (at) => scores[at] / (runs[at].size + 20);
  for (let oldest = 0, size = 0; left.length > 0; ) {
    const best = left.reduce((best, at) => (share(at) > share(best) ? at : best));
    placed.push(...left.splice(left.indexOf(best), 1));
    count(best, 1);
    for (size += bodies[best].length; size > WINDOW && oldest < placed.length - 1; oldest++) {
      size -= bodies[placed[oldest]].length;
      count(placed[oldest], -1);
    }
  }
  return placed;
}

/** A small hash of each run of six bytes. */
function runsOf(body) {
  const runs = new Set();
  for (let at = 0; at + 6 <= body.length; at++)
    runs.add(
      (Math.imul(body.readInt32LE(at), 0x9e3779b1) ^
        Math.imul(body.readUInt16LE(at + 4), 0x85ebca6b)) >>
        2,
    );
  return runs;
}

function read(module) {
  let at = 8;
  const number = () => {
    let value = 0;
    for (let scale = 1, byte = 128; byte >= 128; scale *= 128) {
      byte = module[at++];
      value += (byte & 127) * scale;
    }
    return value;
  };
  const sized = () => {
    const size = number();
    at += size;
    return module.subarray(at - size, at);
  };
  // wasm-bindgen imports nothing but functions.
  const found = { imported: 0, bodies: [] };
  while (at < module.length) {
    const [id, size] = [module[at++], number()];
    const end = at + size;
    if (id === IMPORTS) found.imported = number();
    if (id === CODE) found.bodies = Array.from({ length: number() }, sized);
    at = end;
  }
  return found;
}

function leb(value) {
  return value < 128 ? [value] : [(value & 127) | 128, ...leb(value >>> 7)];
}

function text(ascii) {
  return [ascii.length, ...Buffer.from(ascii)];
}
