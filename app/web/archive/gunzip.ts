// Unpacks gzip as `gzip -d` does: member after member, and not what pads the file after the last.
// The browser's own stream refuses both.

import { Inflate } from "pako";
import { withYields } from "../platform/yielding.ts";

const MARK = 0x1f;

/** The stream fails where the file is cut short or damaged. */
export function gunzipStream(): TransformStream<Uint8Array, Uint8Array> {
  let output: TransformStreamDefaultController<Uint8Array>;
  let member: Inflate | undefined;
  let isPadding = false;
  return new TransformStream({
    start(controller) {
      output = controller;
    },
    transform: withYields((piece) => {
      // By itself, the library finds the next member only within one piece.
      if (!member || member.ended) {
        isPadding ||= piece[0] !== MARK;
        if (isPadding) return;
        member = new Inflate();
        member.onData = (bytes) => output.enqueue(bytes);
      }
      if (!member.push(piece)) throw new Error(member.msg);
    }),
    flush() {
      if (!member?.ended) throw new Error("unexpected end of file");
    },
  });
}
