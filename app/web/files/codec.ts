// Loads the core's decoder and encoder. Their tables are large, so this is itself loaded on demand.

import init, { decode, encode } from "toscope:codec.js";

const CODEC = { decode, encode };

export type Codec = typeof CODEC;

let loading: Promise<Codec> | undefined;

/** Rejects with a message for the user. */
export function load(): Promise<Codec> {
  // Written out like this, an address is followed by Vite and webpack.
  loading ??= (async () => init({ module_or_path: new URL(CODEC_WASM, import.meta.url) }))().then(
    () => CODEC,
    (cause) => {
      loading = undefined;
      throw new Error(`The code for files that are not UTF-8 could not be loaded: ${cause}`);
    },
  );
  return loading;
}
