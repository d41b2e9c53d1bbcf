// Runs the CLI on each hostile input, under caps on memory, stack and processor time.
//
//   node bench/limits.mjs [PART OF A NAME]...

import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { chosenCases, earlierVersion } from "./hostile.mjs";
import { printRow, scratchFolder, toscope, writeFiles } from "./measure.mjs";

const MEMORY_KB = 2_000_000;
/** What the browser's worker has. */
const STACK_KB = 1024;
const SECONDS = Number(process.env.TOSCOPE_SECONDS ?? 20);

const COMMANDS = {
  validate: (entry) => ["validate", entry, "--format", "json"],
  graph: (entry) => ["graph", entry],
  render: (entry) => ["render", entry, "--groups", "--policies"],
  set: (entry) => ["edit", entry, "set", "n0", "p", "y"],
  rename: (entry) => ["edit", entry, "rename", "n0", "first"],
  remove: (entry) => ["edit", entry, "remove", "n0"],
  diff: (entry) => ["diff", `before/${entry}`, entry],
  upgrade: (entry) => ["upgrade", entry, "--to", "2.0"],
};

/** Gives the seconds of processor time that it took, or what went wrong. */
function capped(folder, args, expect) {
  const caps = `ulimit -v ${MEMORY_KB} -s ${STACK_KB} -t ${SECONDS} -c 0`;
  const script = `${caps}; TIMEFORMAT='%U %S'; time "$@" 2>/dev/null`;
  const stdio = ["ignore", args[0] === "validate" ? "pipe" : "ignore", "pipe"];
  const options = { cwd: folder, stdio, encoding: "utf8", maxBuffer: 2 ** 28 };
  const run = spawnSync("bash", ["-c", script, "bash", toscope, ...args], options);
  // A file that is not TOSCA, or is past a limit, cannot be upgraded.
  const statuses = args[0] === "upgrade" ? [0, 1, 2] : [0, 1];
  if (!statuses.includes(run.status)) return `FAILED (${run.status ?? run.error.code})`;
  const codes = run.stdout && JSON.parse(run.stdout).diagnostics.map((it) => it.code);
  if (codes && expect && !codes.includes(expect)) return `FAILED (no ${expect})`;
  const [user, system] = run.stderr.trim().split(" ").map(Number);
  return (user + system).toFixed(2);
}

const names = Object.keys(COMMANDS);
printRow(["Seconds for", ...names], true);
for (const { name, files, entry, expect } of chosenCases(process.argv.slice(2))) {
  const folder = writeFiles(scratchFolder(), files);
  writeFiles(join(folder, "before"), earlierVersion(files));
  const results = names.map((it) => capped(folder, COMMANDS[it](entry), expect));
  rmSync(folder, { recursive: true });
  printRow([name, ...results]);
  if (results.some((it) => it.startsWith("FAILED"))) process.exitCode = 1;
}
