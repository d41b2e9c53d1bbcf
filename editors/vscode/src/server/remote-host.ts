// The server's host. It cannot wait for the extension to read a file, so it says that it lacks the
// answer, and has it when the server asks again. app/src/bin/server.rs is its Rust side.

import type { DiskAnswer, FromServer, Question, ToServer } from "../protocol.ts";
import { BUILT_IN_SCHEME } from "../protocol.ts";

/** Its answer is `undefined` until it has come. */
interface Asked {
  answer?: DiskAnswer;
}

export class RemoteHost {
  onChange: (uri: string) => void = () => {};
  isWaiting = false;
  readonly #port: MessagePort;
  readonly #asked = { read: new Map<string, Asked>(), list: new Map<string, Asked>() };
  readonly #waiting = new Map<number, (answer: DiskAnswer) => void>();
  #pending: Promise<unknown>[] = [];
  #lastId = 0;

  constructor(port: MessagePort) {
    this.#port = port;
    port.onmessage = ({ data }: MessageEvent<ToServer>) => {
      if (data.kind === "changed") return this.onChange(data.uri);
      this.#waiting.get(data.id)?.(data.answer);
      this.#waiting.delete(data.id);
    };
  }

  list(uri: string): DiskAnswer | undefined {
    return this.#known("list", uri);
  }

  read(uri: string): DiskAnswer | undefined {
    return this.#known("read", uri);
  }

  showBuiltIn(name: string, text: string): string {
    this.#tell({ kind: "builtIn", name, text });
    return `${BUILT_IN_SCHEME}:/${encodeURI(name)}`;
  }

  async part(name: string): Promise<BufferSource> {
    const answer = await this.#ask({ kind: "part", name });
    if (answer instanceof Uint8Array) return answer;
    throw new Error(`\`${name}\` could not be read: ${answer}`);
  }

  /** Runs one piece of the server's work, which may lack answers. */
  attempt(work: () => void): void {
    this.isWaiting = false;
    work();
  }

  lack(): undefined {
    this.isWaiting = true;
    return undefined;
  }

  /** Settles once it has all that it lacked. */
  async answered(): Promise<void> {
    await Promise.all(this.#pending.splice(0));
    this.isWaiting = false;
  }

  /** For a file or a folder that has come, gone or changed. */
  forget(uri: string): void {
    const isWithin = (inner: string, outer: string) =>
      `${inner}/`.startsWith(outer.replace(/\/?$/, "/"));
    for (const all of Object.values(this.#asked))
      for (const known of all.keys())
        if (isWithin(known, uri) || isWithin(uri, known)) all.delete(known);
  }

  /** The server has the texts now. That a file is missing, it asks again at each analysis. */
  release(): void {
    for (const [uri, { answer }] of this.#asked.read)
      if (answer instanceof Uint8Array) this.#asked.read.delete(uri);
  }

  crash(cause: unknown): void {
    this.#tell({ kind: "crash", cause: `${cause}` });
    self.close();
  }

  #known(kind: "read" | "list", uri: string): DiskAnswer | undefined {
    const known = this.#asked[kind].get(uri);
    if (known) return known.answer === undefined ? this.lack() : known.answer;
    // An answer that comes after its file was forgotten is lost with this object.
    const asked: Asked = {};
    this.#asked[kind].set(uri, asked);
    this.#pending.push(this.#ask({ kind, uri }).then((answer) => Object.assign(asked, { answer })));
    return this.lack();
  }

  #ask(question: Question): Promise<DiskAnswer> {
    const id = ++this.#lastId;
    this.#tell({ ...question, id });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  #tell(message: FromServer): void {
    this.#port.postMessage(message);
  }
}
