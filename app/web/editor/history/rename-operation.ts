// Lets state that is kept by name outside the text follow a rename, through undo and redo too.

import type { Renamed } from "../../generated/messages.ts";
import type { Direction, Operation } from "./undo-history.ts";

/** `operation`, which then tells of each of `renames`, or of its reverse. */
export function withRenames(
  operation: Operation | undefined,
  renames: Renamed[],
  tell: (renamed: Renamed) => void,
): Operation | undefined {
  if (renames.length === 0) return operation;
  const run = (direction: Direction, told: Renamed[]) => {
    const error = operation?.[direction]();
    if (!error) for (const renamed of told) tell(renamed);
    return error;
  };
  const reversed = renames.map((it) => ({ ...it, from: it.to, to: it.from })).reverse();
  return { redo: () => run("redo", renames), undo: () => run("undo", reversed) };
}
