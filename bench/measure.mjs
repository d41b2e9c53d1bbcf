// What the benchmarks of the CLI share: the program, files to give it, and a table to print.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const built = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "release");
export const toscope = join(built, "toscope");

const scratch = mkdtempSync(join(tmpdir(), "toscope-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** It is removed when the process ends. */
export function scratchFolder() {
  return mkdtempSync(join(scratch, "files-"));
}

export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** The least CPU time of three batches, in milliseconds for one run of a command that succeeds. */
export function cpuTime(command, runs, cwd) {
  const script = `TIMEFORMAT="%3U %3S"; time for ((n = 0; n < $0; n++)); do "$@" &>/dev/null || exit; done`;
  const batch = () => {
    const run = spawnSync("bash", ["-c", script, runs, ...command], { encoding: "utf8", cwd });
    if (run.status !== 0) throw new Error(`\`${command.slice(0, 5).join(" ")}\` fails`);
    const [user, system] = run.stderr.split(" ").map(Number);
    return ((user + system) * 1000) / runs;
  };
  return Math.min(batch(), batch(), batch());
}

/** One row of a Markdown table. */
export function printRow(cells, isHead = false) {
  console.log(`| ${cells.join(" | ")} |`);
  if (isHead) console.log(`|${"---|".repeat(cells.length)}`);
}
