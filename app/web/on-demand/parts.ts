// Loads the parts that few templates need, each when the core first asks something of it: the
// engines for patterns and for schemas, and the facts of each on-demand profile.
//
// The core cannot wait, so work that has lacked a part is done again, and its first result is
// never shown.

import initPatterns, { answer as answerPattern } from "toscope:patterns.js";
import initSchemas, { answer as answerSchema } from "toscope:schemas.js";

type Source = URL | BufferSource;
type Answer = (question: Uint8Array) => Uint8Array;

/** A profile is named by its id. */
const LOADERS = {
  patterns: (source) => initPatterns({ module_or_path: source }).then(() => answerPattern),
  schemas: (source) => initSchemas({ module_or_path: source }).then(() => answerSchema),
  cloudify: loadFacts,
  sol001: loadFacts,
} satisfies Record<string, (source: Source) => Promise<Answer>>;

export type PartName = keyof typeof LOADERS;
/** Gives nothing for a part that is not loaded. */
export type Ask = (name: PartName, question: Uint8Array) => Uint8Array | undefined;

/** What keeps an analysis. */
interface Asker {
  outdate(): void;
}

export class Parts {
  readonly #locate: (name: PartName) => URL | Promise<BufferSource>;
  readonly #loading = new Map<PartName, Promise<void>>();
  readonly #loaded = new Map<PartName, Answer>();
  readonly #wanted = new Set<PartName>();

  constructor(locate: (name: PartName) => URL | Promise<BufferSource>) {
    this.#locate = locate;
  }

  readonly ask: Ask = (name, question) => {
    const answer = this.#loaded.get(name);
    if (!answer) this.#wanted.add(name);
    return answer?.(question);
  };

  /**
   * Does `work` with all the parts that it needs. If one cannot be loaded, and `onFailure` does
   * not throw, the result is that of the work without it, in which the core has put an error.
   */
  async run<T>(asker: Asker, work: () => T, onFailure: (cause: unknown) => void): Promise<T> {
    const tried = new Set<PartName>();
    for (;;) {
      this.#wanted.clear();
      const result = work();
      const wanted = [...this.#wanted].filter((name) => !tried.has(name));
      for (const name of wanted) tried.add(name);
      await Promise.all(wanted.map((name) => this.#load(name).catch(onFailure)));
      if (!wanted.some((name) => this.#loaded.has(name))) return result;
      asker.outdate();
    }
  }

  #load(name: PartName): Promise<void> {
    const start = async () => {
      this.#loaded.set(name, await LOADERS[name](await this.#locate(name)));
    };
    const loading = this.#loading.get(name) ?? start().finally(() => this.#loading.delete(name));
    this.#loading.set(name, loading);
    return loading;
  }
}

/** All that can be asked of a profile is its text. */
async function loadFacts(source: Source): Promise<Answer> {
  const response = source instanceof URL ? await fetch(source) : new Response(source);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${response.url}`);
  const text = new Uint8Array(await response.arrayBuffer());
  return () => text;
}
