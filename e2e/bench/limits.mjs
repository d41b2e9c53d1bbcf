// Opens each hostile input in the app, under caps on memory and time.
//
//   node e2e/bench/limits.mjs [PART OF A NAME]...

import { chosenCases } from "../../bench/hostile.mjs";
import { printRow } from "../../bench/measure.mjs";
import { openFiles, withApp } from "./app.mjs";

const MEMORY_MB = 2048;
const SECONDS = Number(process.env.TOSCOPE_SECONDS ?? 60);
const CAPS = `--js-flags=--wasm-max-mem-pages=${MEMORY_MB * 16} --max-old-space-size=${MEMORY_MB}`;

/** What the page says once its workers rest. Throws if anything has crashed, or time is up. */
async function answer(page, files) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await openFiles(page, files, SECONDS * 1000);
  faults.push(...(await page.getByText(/worker stopped/).allTextContents()));
  if (faults.length > 0) throw new Error(faults[0]);
  const [notice] = await page.locator(".notice").allTextContents();
  return notice ?? (await page.getByRole("status").textContent());
}

await withApp(
  async (open) => {
    printRow(["Input", "Seconds", "Answer"], true);
    for (const { name, files } of chosenCases(process.argv.slice(2))) {
      const page = await open();
      const start = performance.now();
      const said = await answer(page, files).catch((error) => {
        process.exitCode = 1;
        return `FAILED (${error.message.split("\n")[0]})`;
      });
      printRow([name, ((performance.now() - start) / 1000).toFixed(1), said]);
      await page.close();
    }
  },
  [CAPS],
);
