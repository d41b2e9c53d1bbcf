// What scripts/bundle.mjs supplies: wasm-bindgen's output for the two binaries of app/src/bin.

/** The worker's script, named after its content. */
declare const WORKER_FILE: string;

declare module "toscope:page.js" {
  export default function init(options: { module_or_path: URL }): Promise<unknown>;
  export function start(
    root: HTMLElement,
    host: import("./host.ts").Host,
    onPanic: (message: string) => void,
  ): void;
}

declare module "toscope:worker.js" {
  export default function init(options: { module_or_path: URL }): Promise<unknown>;
  export class Engine {
    answer(request: Uint8Array): Uint8Array<ArrayBuffer>;
  }
}

declare module "*.wasm" {
  const relativeUrl: string;
  export default relativeUrl;
}

declare module "*.yaml" {
  const text: string;
  export default text;
}
