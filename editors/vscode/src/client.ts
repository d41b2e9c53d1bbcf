// The language client, and the worker in which its server runs.

import * as vscode from "vscode";
import {
  BrowserMessageReader,
  BrowserMessageWriter,
  LanguageClient,
  type MessageTransports,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/browser";
import type { BuiltInFiles } from "./built-in-files.ts";
import { Disk } from "./disk.ts";
import type { FromServer, ProjectFiles, Question, ServerSetup, ToServer } from "./protocol.ts";
import { BUILT_IN_SCHEME } from "./protocol.ts";

/** The server tells TOSCA from the rest. Schemes such as `git:` hold old versions, and stay out. */
const LANGUAGES = ["yaml", "json"];
const NAMES = "**/{toscope.toml,TOSCA.meta,*.mf}";

export class Client implements vscode.Disposable {
  readonly #out: vscode.Uri;
  readonly #builtIn: BuiltInFiles;
  readonly #client: LanguageClient;
  readonly #filesChanged = new vscode.EventEmitter<void>();
  /** What `project` gives has changed, by other means than an edit of a document. */
  readonly onFilesChanged = this.#filesChanged.event;
  #server: vscode.Disposable | undefined;

  constructor(out: vscode.Uri, builtIn: BuiltInFiles) {
    this.#out = out;
    this.#builtIn = builtIn;
    const ofFolders = vscode.workspace.workspaceFolders?.map(({ uri }) => uri.scheme) ?? [];
    const schemes = new Set(["file", "untitled", "vscode-remote", BUILT_IN_SCHEME, ...ofFolders]);
    const documentSelector = [...schemes].flatMap((scheme) => [
      ...LANGUAGES.map((language) => ({ scheme, language })),
      { scheme, pattern: NAMES },
    ]);
    this.#client = new LanguageClient("toscope", "toscope", () => this.#startServer(), {
      documentSelector,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
    });
    this.#client.onNotification("toscope/filesChanged", () => this.#filesChanged.fire());
    this.#client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) this.#filesChanged.fire();
    });
    void this.#client.start();
  }

  /** `undefined` for a document that is not TOSCA, and while the server is down. */
  project(uri: vscode.Uri): Promise<ProjectFiles | undefined> {
    return this.#ask("toscope/project", uri);
  }

  async isTosca(uri: vscode.Uri): Promise<boolean> {
    return (await this.#ask("toscope/isTosca", uri)) === true;
  }

  async restart(): Promise<void> {
    // A server that does not answer is ended all the same.
    await this.#client.stop().catch(() => {});
    await this.#client.start();
  }

  dispose(): void {
    this.#server?.dispose();
  }

  async #ask<T>(method: string, uri: vscode.Uri): Promise<T | undefined> {
    const asked = this.#client.sendRequest<T | null>(method, { uri: `${uri}` });
    return (await asked.catch(() => null)) ?? undefined;
  }

  /** The client calls this again when the server has crashed. */
  async #startServer(): Promise<MessageTransports> {
    const own = (name: string) => vscode.Uri.joinPath(this.#out, name);
    const read = async (name: string) =>
      new Uint8Array(await vscode.workspace.fs.readFile(own(name)));
    const [wasm, script] = await Promise.all([read(SERVER_WASM), read("server.js")]);
    // No worker starts from the address of an extension that is installed on a remote machine.
    const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    const { port1: port, port2 } = new MessageChannel();
    const tell = (message: ToServer) => port.postMessage(message);
    const disk = new Disk((uri) => tell({ kind: "changed", uri: `${uri}` }));
    const reader = new ClosableReader(worker);
    const answer = (question: Question) =>
      question.kind === "part"
        ? disk.readOwn(own(PART_FILES[question.name] ?? ""))
        : disk[question.kind](vscode.Uri.parse(question.uri));
    port.onmessage = async ({ data }: MessageEvent<FromServer>) => {
      if (data.kind === "builtIn") this.#builtIn.add(data.name, data.text);
      else if (data.kind !== "crash")
        tell({ kind: "answer", id: data.id, answer: await answer(data) });
      else {
        this.#client.error("The server has crashed.", data.cause, false);
        reader.close();
      }
    };
    worker.postMessage({ wasm, port: port2 } satisfies ServerSetup, [port2, wasm.buffer]);
    this.#server?.dispose();
    this.#server = vscode.Disposable.from(disk, { dispose: () => worker.terminate() });
    return { reader, writer: new BrowserMessageWriter(worker) };
  }
}

class ClosableReader extends BrowserMessageReader {
  close(): void {
    this.fireClose();
  }
}
