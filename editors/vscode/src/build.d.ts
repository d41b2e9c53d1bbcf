// What scripts/bundling/extension.mjs supplies: the names of the files in `out/`.

declare const SERVER_WASM: string;
declare const PAGE_WASM: string;
/** The files that workers load, by the name of the variable that is to hold each one's address. */
declare const WORKER_FILES: Record<string, string>;
/** The parts that are loaded on demand, by their names. */
declare const PART_FILES: Record<string, string>;

/** What VS Code gives a webview. */
declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): unknown;
  setState(state: unknown): void;
};
