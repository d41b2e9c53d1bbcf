// The page and the CLI on real repositories, from the folder that TOSCOPE_SHARED names.

import { spawnSync } from "node:child_process";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "./app.js";

const CLI = fileURLToPath(new URL("../target/debug/toscope", import.meta.url));
const shared = process.env.TOSCOPE_SHARED;

test.skip(!shared, "TOSCOPE_SHARED is not set");

const large = process.env.TOSCOPE_EXHAUSTIVE ? ["corpus/radon", "corpus/alien4cloud"] : [];

for (const name of [...large, "field/ystia"]) {
  test(`the page and the CLI report the same problems in ${name}`, async ({ app, page }) => {
    test.slow();
    const folder = join(shared, name);
    await app.button("Files or a folder").click();
    await app.pick(page.getByRole("menuitem", { name: "A folder" }), folder);
    const expected = validate(folder);
    expect(expected.length).toBeGreaterThan(0);
    await app.button("List them").click({ timeout: 0 });
    await expect(app.button("Whole project")).toHaveAttribute("aria-pressed", "true");
    expect(await listed(page)).toEqual(expected);
  });
}

function validate(cwd) {
  const options = { cwd, encoding: "utf8", maxBuffer: 2 ** 28 };
  const { stdout } = spawnSync(CLI, ["validate", "--format", "json"], options);
  const problems = JSON.parse(stdout).diagnostics.map(
    ({ file, line, column, severity, code, message }) =>
      `${severity} ${code} ${message.replaceAll("`", "")} ${basename(file)}:${line}:${column}`,
  );
  return problems.sort();
}

/** Unfolds the whole list, and reads it. */
function listed(page) {
  return page.locator(".problems").evaluate(async (list) => {
    for (;;) {
      const more = [...list.querySelectorAll("li > .link")];
      const closed = [...list.querySelectorAll(".problem-repeats[aria-expanded=false]"), ...more];
      if (closed.length === 0) break;
      for (const button of closed) button.click();
      await new Promise(requestAnimationFrame);
    }
    const problems = [...list.querySelectorAll("[data-problem]")].map((row) => {
      const text = row.querySelector(".problem-message").textContent;
      const place = row.querySelector(".problem-place").textContent;
      const message = text.slice(0, text.length - place.length);
      return `${row.dataset.severity} ${row.dataset.problem} ${message}${place.split("/").at(-1)}`;
    });
    return problems.sort();
  });
}
