// Where the parts lie that are loaded on demand.

// Written out like this, an address is followed by Vite and webpack.
export const PART_ADDRESSES = {
  patterns: new URL(PATTERNS_WASM, import.meta.url),
  schemas: new URL(SCHEMAS_WASM, import.meta.url),
  cloudify: new URL(CLOUDIFY_FACTS, import.meta.url),
  sol001: new URL(SOL001_FACTS, import.meta.url),
};
