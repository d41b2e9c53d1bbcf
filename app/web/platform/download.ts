// Downloads a file, and copies a text to the clipboard.

export function download(name: string, content: Blob | string): void {
  const blob =
    content instanceof Blob ? content : new Blob([content], { type: "application/yaml" });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export async function copyWithHtml(text: string, html: string): Promise<boolean> {
  const part = (type: string, content: string) => ({ [type]: new Blob([content], { type }) });
  try {
    const item = new ClipboardItem({ ...part("text/plain", text), ...part("text/html", html) });
    await navigator.clipboard.write([item]);
    return true;
  } catch {
    return false;
  }
}
