// Loads the engines for patterns and for schemas, each when the core first asks something of it.
//
// The core cannot wait, so work that has lacked an engine is done again, and its first result is
// never shown.

import initPatterns, { answer as answerPattern } from "toscope:patterns.js";
import initSchemas, { answer as answerSchema } from "toscope:schemas.js";

const MODULES = {
  patterns: { init: initPatterns, answer: answerPattern },
  schemas: { init: initSchemas, answer: answerSchema },
};

export type EngineName = keyof typeof MODULES;
/** Gives nothing for an engine that is not loaded. */
export type Ask = (name: EngineName, question: Uint8Array) => Uint8Array | undefined;

/** What keeps an analysis. */
interface Asker {
  outdate(): void;
}

export class Engines {
  readonly #locate: (name: EngineName) => URL | Promise<BufferSource>;
  readonly #loading = new Map<EngineName, Promise<void>>();
  readonly #loaded = new Set<EngineName>();
  readonly #wanted = new Set<EngineName>();

  constructor(locate: (name: EngineName) => URL | Promise<BufferSource>) {
    this.#locate = locate;
  }

  readonly ask: Ask = (name, question) => {
    if (this.#loaded.has(name)) return MODULES[name].answer(question);
    this.#wanted.add(name);
    return undefined;
  };

  /**
   * Does `work` with all the engines that it needs. If one cannot be loaded, and `onFailure` does
   * not throw, the result is that of the work without it, in which the core has put an error.
   */
  async run<T>(asker: Asker, work: () => T, onFailure: (cause: unknown) => void): Promise<T> {
    const tried = new Set<EngineName>();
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

  #load(name: EngineName): Promise<void> {
    const start = async () => {
      await MODULES[name].init({ module_or_path: await this.#locate(name) });
      this.#loaded.add(name);
    };
    const loading = this.#loading.get(name) ?? start().finally(() => this.#loading.delete(name));
    this.#loading.set(name, loading);
    return loading;
  }
}
