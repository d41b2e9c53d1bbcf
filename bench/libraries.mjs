// Measures what ten times the templates on ten times the library cost, and prints a table.
//
// usage: node bench/libraries.mjs [TOSCOPE] [PART-OF-A-NAME]

import { resolve } from "node:path";
import { cpuTime, printRow, scratchFolder, toscope, writeFiles } from "./measure.mjs";
import { REPOSITORIES } from "./repositories.mjs";

const [program = toscope, wanted = ""] = process.argv.slice(2);
const [COUNTS, TARGET] = [[30, 300, 100, 1000], 15];

const columns = ["30 on 30", "300 on 300", "Factor", "100 on 100", "1,000 on 1,000", "Factor"];
printRow(["Each template imports", ...columns, "Target", "Verdict"], true);
for (const { name, files, args } of REPOSITORIES.filter((it) => it.name.includes(wanted))) {
  const [a, b, c, d] = COUNTS.map((count) => {
    const cwd = writeFiles(scratchFolder(), files(count));
    return cpuTime([resolve(program), "validate", ...args(count)], Math.ceil(100 / count), cwd);
  });
  const cells = (few, many) => [
    `${few.toFixed(0)} ms`,
    `${many.toFixed(0)} ms`,
    (many / few).toFixed(1),
  ];
  const isMet = Math.max(b / a, d / c) <= TARGET;
  printRow([name, ...cells(a, b), ...cells(c, d), `${TARGET} times`, isMet ? "met" : "MISSED"]);
}
