// Measures how the time of matching grows with the number of filters, and prints a table.
//
// usage: node bench/matching.mjs [TOSCOPE]

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { FILTERS } from "./filters.mjs";
import { cpuTime, printRow, scratchFolder, toscope, writeFiles } from "./measure.mjs";

const program = process.argv[2] ?? toscope;
const [SMALL, LARGE, TARGET] = [1000, 10_000, 15];

function rightMatches(path) {
  const { edges } = JSON.parse(
    execFileSync(program, ["graph", path], { maxBuffer: 1e9, stdio: "pipe" }),
  );
  return edges.filter((it) => it.target === it.source.replace("c", "s")).length;
}

printRow(
  [
    "Each filter asks for",
    "1,000 filters",
    "10,000 filters",
    "Factor",
    "Matched",
    "Target",
    "Verdict",
  ],
  true,
);
for (const [name, fits, template] of FILTERS) {
  const [small, large] = [SMALL, LARGE].map((count) =>
    join(writeFiles(scratchFolder(), { "main.yaml": template(count) }), "main.yaml"),
  );
  const [few, many, matched] = [
    cpuTime([program, "validate", small], 3),
    cpuTime([program, "validate", large], 1),
    rightMatches(large),
  ];
  const isMet = many / few <= TARGET && matched === (fits ? LARGE : 0);
  const times = [few, many].map((it) => `${it.toFixed(0)} ms`);
  printRow([
    name,
    ...times,
    (many / few).toFixed(1),
    matched,
    `${TARGET} times`,
    isMet ? "met" : "MISSED",
  ]);
}
