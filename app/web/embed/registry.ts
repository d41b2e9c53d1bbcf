// What concerns all elements that are at work: printing, and a crash of the code that they share.

export interface Attended {
  print(isPrinting: boolean): void;
  fail(error: unknown): void;
}

const attended = new Set<Attended>();

addEventListener("beforeprint", () => tellPrinting(true));
addEventListener("afterprint", () => tellPrinting(false));

/** Returns what ends it. */
export function attend(element: Attended): () => void {
  attended.add(element);
  return () => attended.delete(element);
}

export function failAll(error: Error): void {
  for (const element of [...attended]) element.fail(error);
}

function tellPrinting(isPrinting: boolean): void {
  for (const element of attended) element.print(isPrinting);
}
