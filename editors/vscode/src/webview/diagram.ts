// The entry of the webview that shows a document's diagram.

import { start } from "./start.ts";

void start(async (root) => (await import("./mount.ts")).mount(root));
