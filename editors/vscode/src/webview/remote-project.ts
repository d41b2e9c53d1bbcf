// The diagram's copy of the files. It makes its own edits at once, and VS Code has the last word.

import type { ProjectData } from "../../../../app/web/files/data.ts";
import { Project } from "../../../../app/web/project/project.ts";
import type { FileEdit, FilesMessage, FromDiagram, SharedFile } from "../protocol.ts";

type Post = (message: FromDiagram) => void;

/** What VS Code keeps for a webview while its tab is open, also over a restart. */
interface Memory {
  getState(): unknown;
  setState(state: Pick<ProjectData, "arrangements">): void;
}

export class RemoteProject extends Project {
  /** The path of the document whose diagram this is. */
  own: string | undefined;
  readonly #post: Post;
  readonly #memory: Memory;
  #edits = 0;
  /** What has come while an edit was on its way, and so may be older than that. */
  #held: FilesMessage[] = [];
  readonly #askedImages = new Set<string>();

  constructor(post: Post, memory: Memory) {
    super();
    this.#post = post;
    this.#memory = memory;
    this.subscribe((change) => {
      if (change === "arrangement") memory.setState({ arrangements: this.snapshot().arrangements });
    });
  }

  send(files: FileEdit[], created: Required<SharedFile> | undefined): void {
    this.#edits++;
    this.#post({ kind: "edit", files, created });
  }

  receive(message: FilesMessage): void {
    this.#held.push(message);
    if (message.edits < this.#edits) return;
    const latest = new Map<string, SharedFile>();
    let entry: string | undefined;
    for (const held of this.#held.splice(0)) {
      if (held.entry !== undefined) latest.clear();
      entry = held.entry ?? entry;
      for (const file of held.files) latest.set(file.path, file);
    }
    if (entry !== undefined && entry !== this.own) {
      this.own = entry;
      const kept = this.#memory.getState() as Pick<ProjectData, "arrangements"> | undefined;
      this.load({ ...kept, files: [...latest.values()], entry, tabs: [entry] });
    } else if (this.own !== undefined) {
      const gone = this.files.filter(({ path }) => entry !== undefined && !latest.has(path));
      const isNew = ({ path, text }: SharedFile) =>
        !this.file(path) || this.file(path)?.data.text !== text;
      const changed = [...latest.values()].filter(isNew);
      if (gone.length > 0) this.remove(gone);
      if (changed.length > 0) this.put(changed);
    }
  }

  receiveImage(path: string, bytes: Uint8Array): void {
    if (this.file(path)) this.put([{ path, blob: new Blob([bytes.slice()]), size: bytes.length }]);
  }

  override readImages(paths: string[]): Promise<void> {
    const isThere = (path: string) => this.file(path)?.data.blob !== undefined;
    for (const path of paths.filter((it) => !isThere(it) && !this.#askedImages.has(it))) {
      this.#askedImages.add(path);
      this.#post({ kind: "readImage", path });
    }
    return super.readImages(paths.filter(isThere));
  }

  /** The server verifies the artifacts, and lists what is wrong with them. */
  override verify(): void {}
}
