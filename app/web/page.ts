// The page's entry: loads the UI and the editor side by side, and starts the one with the other.

import init, { start } from "toscope:page.js";
import wasm from "toscope:page_bg.wasm";
import { WorkerChannel } from "./channel.ts";
import { mountEditorStylesIn } from "./editor-styles.ts";
import { copy, download, keepDrafts, readText } from "./files.ts";
import type { Host } from "./host.ts";
import { pictures } from "./picture.ts";
import { Project } from "./project/project.ts";
import { Transfers } from "./project/transfers.ts";

async function load(root: HTMLElement): Promise<void> {
  const [{ YamlEditor }] = await Promise.all([
    import("./editor/index.ts"),
    init({ module_or_path: new URL(wasm, import.meta.url) }),
  ]);
  const [sheet] = document.styleSheets;
  if (sheet) mountEditorStylesIn(sheet);
  const worker = new URL(WORKER_FILE, import.meta.url);
  root.replaceChildren();
  const project = new Project();
  const host: Host = {
    transfers: new Transfers(project),
    createEditor: (onChange, onCursor) => new YamlEditor(onChange, onCursor, project),
    openChannel: (onAnswer, onDeath, seconds) =>
      new WorkerChannel(worker, onAnswer, onDeath, seconds),
    readFile: (file, onText, onError) =>
      readText(file).then(
        ({ text, encoding }) => onText(text, encoding),
        ({ message }: Error) => onError(message),
      ),
    copy: (text, onDone) => copy(text).then(onDone),
    download,
    keepDrafts,
    pictures,
  };
  start(root, host);
}

const root = document.getElementById("app") ?? document.body;
load(root).catch((error) => {
  const textContent = `toscope could not start (${error}). It needs a current browser that allows WebAssembly. Reload to try again.`;
  root.replaceChildren(
    Object.assign(document.createElement("p"), { className: "splash", role: "alert", textContent }),
  );
});
