// What scripts/bundling/ supply: file names, and files as modules.

/** The worker's script, named after its content. */
declare const WORKER_FILE: string;
/** The files of the element and of the npm package, from the script that names them. */
declare const VIEWER_WASM: string;
declare const VIEWER_WORKER: string;
declare const COMPARER_WASM: string;
declare const COMPARER_WORKER: string;
declare const PACKAGE_WASM: string;
/** The codec, from the script that loads it. */
declare const CODEC_WASM: string;
/** The engines, likewise. */
declare const PATTERNS_WASM: string;
declare const SCHEMAS_WASM: string;
/** The facts of the on-demand profiles, likewise. */
declare const SOL001_FACTS: string;
declare const CLOUDIFY_FACTS: string;
/** Whether the app lies beside embed.js, as it does in the site and not in the npm package. */
declare const HAS_EDITOR: boolean;

declare module "toscope:viewer.css" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  const relativeUrl: string;
  export default relativeUrl;
}

declare module "*.yaml" {
  const text: string;
  export default text;
}
