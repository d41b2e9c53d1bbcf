// Prints what each use of the site loads, and fails the build if one is over its budget.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** Each row is a label, the paths in `folder`, and the most KB that they may have. */
export function checkSizes(folder, rows) {
  const sizes = new Map();
  for (const path of new Set(rows.flatMap(([, paths]) => paths)))
    sizes.set(path, gzipSync(readFileSync(join(folder, path)), { level: 9 }).length / 1000);

  const lines = [`${"Gzipped, in KB".padEnd(32)}    size  budget`];
  const over = [];
  for (const [label, paths, budget] of rows) {
    const size = [...new Set(paths)].reduce((sum, path) => sum + sizes.get(path), 0);
    lines.push(`${label.padEnd(32)}${size.toFixed(1).padStart(8)}${`${budget}`.padStart(8)}`);
    if (size >= budget) over.push(`${label} is ${size.toFixed(1)} KB, and may be under ${budget}`);
  }
  console.log(`\n${lines.join("\n")}\n`);
  if (over.length > 0) throw new Error(`Over budget: ${over.join("; ")}`);
}
