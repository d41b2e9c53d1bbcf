// The running elements, which all hear of printing and of a crash of the code that they share.

export interface RegisteredElement {
  print(isPrinting: boolean): void;
  fail(error: unknown): void;
}

const registered = new Set<RegisteredElement>();

addEventListener("beforeprint", () => tellPrinting(true));
addEventListener("afterprint", () => tellPrinting(false));

/** Returns the function that unregisters it. */
export function register(element: RegisteredElement): () => void {
  registered.add(element);
  return () => registered.delete(element);
}

export function failAll(error: Error): void {
  for (const element of [...registered]) element.fail(error);
}

function tellPrinting(isPrinting: boolean): void {
  for (const element of registered) element.print(isPrinting);
}
