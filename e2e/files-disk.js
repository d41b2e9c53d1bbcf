// The browser's private file system, as the disk that the pickers show.

export async function diskOf(page) {
  await page.evaluate(async () => {
    const root = await (await navigator.storage.getDirectory()).getDirectoryHandle("shop", {
      create: true,
    });
    window.handleAt = async (path, create) => {
      const parts = path.split("/");
      let folder = root;
      for (const part of parts.slice(0, -1))
        folder = await folder.getDirectoryHandle(part, { create });
      return folder.getFileHandle(parts.at(-1), { create });
    };
    window.showDirectoryPicker = async () => root;
    window.showOpenFilePicker = async () => [await handleAt(window.picked)];
  });
  const write = async ([path, bytes]) => {
    const stream = await (await handleAt(path, true)).createWritable();
    await stream.write(Uint8Array.from(bytes));
    await stream.close();
  };
  const read = (path) =>
    handleAt(path).then(
      async (handle) => [...(await (await handle.getFile()).bytes())],
      () => null,
    );
  const bytes = async (path) => {
    const found = await page.evaluate(read, path);
    return found && Buffer.from(found);
  };
  return {
    write: (path, content) => page.evaluate(write, [path, [...Buffer.from(content)]]),
    remove: (path) => page.evaluate(async (path) => (await handleAt(path)).remove(), path),
    bytes,
    text: async (path) => (await bytes(path))?.toString(),
    choose: (picked) => page.evaluate((picked) => Object.assign(window, { picked }).length, picked),
  };
}
