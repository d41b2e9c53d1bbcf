// Joins the app's diagram and inspector to a document of VS Code.

import init, { startDiagram } from "toscope:page.js";
import { channelsOf, compile, workerFactory } from "../../../../app/web/embed/workers.ts";
import { decodeForUser } from "../../../../app/web/files/encoding.ts";
import type { DiagramHost } from "../../../../app/web/host/host.ts";
import { markBidiControls } from "../../../../app/web/platform/bidi-controls.ts";
import { copy, copyWithHtml } from "../../../../app/web/platform/download.ts";
import { picturesSavedBy } from "../../../../app/web/platform/picture-export.ts";
import { ignoreRepeatedClicks } from "../../../../app/web/platform/repeated-clicks.ts";
import type { FromDiagram, ToDiagram } from "../protocol.ts";
import { RemoteEditor } from "./remote-editor.ts";
import { RemoteProject } from "./remote-project.ts";
import { showFailure } from "./start.ts";

declare const DIAGRAM_WORKER: string;

export async function mount(root: HTMLElement): Promise<void> {
  const vscode = acquireVsCodeApi();
  const post = (message: FromDiagram) => vscode.postMessage(message);
  const project = new RemoteProject(post, vscode);
  let editor: RemoteEditor | undefined;
  const [module] = await Promise.all([
    compile(new URL(COMPARER_WASM, import.meta.url)),
    init({ module_or_path: new URL(PAGE_WASM, import.meta.url) }),
  ]);
  const create = workerFactory(new URL(DIAGRAM_WORKER), module);
  const host: DiagramHost = {
    createEditor(onChange, onCursor) {
      editor = new RemoteEditor(project, post, onChange, onCursor);
      return editor;
    },
    openChannel: channelsOf(create)(create),
    decodeText: decodeForUser,
    copy: (text, onDone) => copy(text).then(onDone),
    copyTable: (text, html, onDone) => copyWithHtml(text, html).then(onDone),
    pictures: picturesSavedBy(async (name, blob) =>
      post({ kind: "save", name, bytes: new Uint8Array(await blob.arrayBuffer()) }),
    ),
  };
  markBidiControls(root);
  ignoreRepeatedClicks(root);
  addEventListener("message", ({ data }: MessageEvent<ToDiagram>) => {
    if (data.kind === "files") project.receive(data);
    else if (data.kind === "image") project.receiveImage(data.path, data.bytes);
    else if (data.kind === "cursor") editor?.moveCursor(data.path, data.position);
    else if (data.kind === "notice") editor?.onError(data.message);
    if (!editor && project.entry)
      startDiagram(root, host, (cause) => queueMicrotask(() => showFailure(root, cause)));
  });
  post({ kind: "ready" });
}
