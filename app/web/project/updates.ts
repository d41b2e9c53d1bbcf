// Works out which changes have yet to be sent to the worker.

import type { FileData } from "../files/data.ts";
import type { FileStates, ProjectUpdate } from "../generated/messages.ts";

export class Updates {
  /** The text that was sent for each path; none for an opaque file. */
  #sent: Map<string, string | undefined> | undefined;
  #sentStates = "";

  /** The next update is whole. */
  reset(): void {
    this.#sent = undefined;
  }

  hasSent(states: FileStates): boolean {
    return JSON.stringify(states) === this.#sentStates;
  }

  take(files: readonly FileData[], isPacked: boolean, states: FileStates): ProjectUpdate {
    const [update, before] = [this.#takeFiles(files, isPacked), this.#sentStates];
    this.#sentStates = JSON.stringify(states);
    return update.isWhole || this.#sentStates !== before ? { ...update, states } : update;
  }

  #takeFiles(files: readonly FileData[], isPacked: boolean): ProjectUpdate {
    const sent = this.#sent;
    this.#sent = new Map(files.map(({ path, text }) => [path, text]));
    const texts = files.flatMap(({ path, text }) =>
      text === undefined || text === sent?.get(path) ? [] : [{ name: path, text }],
    );
    const isListed = ({ path, text }: FileData) =>
      sent?.has(path) && (sent.get(path) === undefined) === (text === undefined);
    if (sent?.size === files.length && files.every(isListed)) return { isWhole: false, texts };

    const paths = (areTexts: boolean) =>
      files.filter(({ text }) => (text !== undefined) === areTexts).map(({ path }) => path);
    return {
      isWhole: !sent,
      texts,
      listing: { texts: paths(true), opaque: paths(false), isPacked },
    };
  }
}
