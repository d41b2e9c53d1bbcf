// Keeps the page responsive while a large file streams by. A stream whose next chunk is always
// ready would otherwise never let a key or a frame in.

const SLICE_MS = 8;
/** Small enough to be dealt with at once, even where it unpacks to a thousand times as much. */
const PIECE = 32_768;

/** Gives `take` all of each chunk, piece by piece, with a pause whenever one is due. */
export function withYields(
  take: (piece: Uint8Array) => void,
): (chunk: Uint8Array) => Promise<void> {
  let due = performance.now() + SLICE_MS;
  return async (chunk) => {
    for (let at = 0; at < chunk.length; at += PIECE) {
      take(chunk.subarray(at, at + PIECE));
      if (performance.now() < due) continue;
      await pause();
      due = performance.now() + SLICE_MS;
    }
  };
}

/** A timer would wait a second in a background tab. */
function pause(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(undefined);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  }).finally(() => port1.close());
}
