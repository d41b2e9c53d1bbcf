// The unit tests of the glue run in Node.js: npx vitest run --root app/web/tests

import { defineConfig } from "vitest/config";

export default defineConfig({
  cacheDir: "../../../target/vitest",
  test: {
    setupFiles: ["fake-indexeddb/auto", "./browser-globals.ts"],
    // No test measures time, so a busy machine must not fail one.
    testTimeout: 60_000,
  },
});
