// within.mjs SECONDS COMMAND...: runs a command, and ends it when its time is up.

import { spawnSync } from "node:child_process";

const [seconds, command, ...args] = process.argv.slice(2);
const { status, error } = spawnSync(command, args, {
  stdio: ["ignore", "inherit", "inherit"],
  timeout: seconds * 1000,
  killSignal: "SIGKILL",
});
if (error?.code === "ETIMEDOUT") console.error(`\`${command}\` was ended after ${seconds} s.`);
else if (error) console.error(`\`${command}\` could not be run: ${error.message}`);
process.exit(status ?? 1);
