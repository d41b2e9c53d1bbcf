// Starts a webview's page, once its workers can reach their files.

/**
 * A worker of a webview can load only blobs. So the addresses that other builds have as constants
 * are variables here, and `load` imports what reads them.
 */
export async function start(load: (root: HTMLElement) => Promise<unknown>): Promise<void> {
  const root = document.getElementById("app") ?? document.body;
  try {
    const share = async ([variable, file]: [string, string]) => {
      const response = await fetch(new URL(file, import.meta.url));
      Object.assign(globalThis, { [variable]: URL.createObjectURL(await response.blob()) });
    };
    await Promise.all(Object.entries(WORKER_FILES).map(share));
    await load(root);
  } catch (error) {
    showFailure(root, error);
  }
}

export function showFailure(root: HTMLElement, cause: unknown): void {
  const textContent = `toscope has failed. Your text is untouched; open this again. (${cause})`;
  root.replaceChildren(
    Object.assign(document.createElement("p"), { className: "splash", textContent }),
  );
}
