// Asks the user for files, with handles to write back to where the browser gives them.

import { type Collected, fromFiles, fromHandles } from "./collect.ts";

/** Safari forgets an input that nothing refers to, and then never tells what was picked. */
let waiting: HTMLInputElement | undefined;

/** Gives nothing when the user cancels, or when it is left to `fallBack` to ask. */
export async function pickHandles(
  kind: "files" | "folder",
  fallBack: () => void,
): Promise<(() => Promise<Collected>) | undefined> {
  try {
    const picked = await (kind === "files"
      ? window.showOpenFilePicker?.({ multiple: true })
      : window.showDirectoryPicker?.());
    if (picked) return () => fromHandles([picked].flat());
  } catch (error) {
    // A policy or a frame may forbid the picker, under the same name as the user's own refusal.
    const isCancelled =
      error instanceof Error && error.name === "AbortError" && /user/.test(error.message);
    if (isCancelled) return undefined;
  }
  fallBack();
  return undefined;
}

export function pickWithInput(
  kind: "file" | "files" | "folder",
  then: (picked: () => Collected) => void,
): void {
  const input = document.createElement("input");
  Object.assign(input, {
    type: "file",
    multiple: kind === "files",
    webkitdirectory: kind === "folder",
  });
  input.onchange = () => then(() => fromFiles([...(input.files ?? [])]));
  waiting = input;
  waiting.click();
}
