// Tells when the page's Content-Security-Policy is the cause of a failure, which no error says.

/** For each origin or keyword that was blocked, the directive that did it. */
const blocked = new Map<string, string>();

export function watchCsp(): void {
  document.addEventListener("securitypolicyviolation", (event) => {
    if (event.disposition === "enforce")
      blocked.set(originOf(event.blockedURI), event.effectiveDirective.replace("-elem", ""));
  });
}

export async function explainFailure(error: unknown): Promise<string> {
  // The browser reports a violation after the failure that it has caused.
  await new Promise((resolve) => setTimeout(resolve, 100));
  const { message = String(error), cause } = error as Partial<Error>;
  const origin = [cause ?? []]
    .flat()
    .map((it) => originOf(String(it)))
    .find((it) => blocked.has(it));
  if (origin === undefined) return message;
  const source = { blob: "blob:", "wasm-eval": "'wasm-unsafe-eval'" }[origin] ?? origin;
  const remedy = `It must allow \`${source}\` in \`${blocked.get(origin)}\`.`;
  return `The page's Content-Security-Policy (CSP) blocks it. ${remedy}`;
}

function originOf(address: string): string {
  return address.startsWith("blob") ? "blob" : address.split("/", 3).join("/");
}
