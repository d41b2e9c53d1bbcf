// The browser tests run against dist/. scripts/test builds it and finds the browser.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../test-results",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // Limits for a test that is stuck, however slow the machine. No test measures time.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 860 },
    permissions: ["clipboard-read", "clipboard-write"],
    // A service worker slows every test and hides requests from `route`. offline.spec.js allows it.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
    // The headless shell, where there is one, takes half the processor time of the whole browser.
    launchOptions: {
      executablePath: process.env.TOSCOPE_HEADLESS_SHELL || process.env.TOSCOPE_CHROMIUM,
    },
  },
});
