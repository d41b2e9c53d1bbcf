// Where the engines' WebAssembly lies.

// Written out like this, an address is followed by Vite and webpack.
export const ENGINE_ADDRESSES = {
  patterns: new URL(PATTERNS_WASM, import.meta.url),
  schemas: new URL(SCHEMAS_WASM, import.meta.url),
};
