// Has `tsc` check that the glue offers all that the Rust code imports. Nothing loads this file.

import type { AppHost } from "./app-host.ts";
import type { YamlEditor } from "./editor/index.ts";
import type { ViewerHost } from "./embed/host.ts";
import type * as Rust from "./generated/imports.ts";
import type { SessionHost } from "./host/host.ts";

/**
 * Rust has one type for the host of the app and that of an element, and reaches all else from it.
 */
declare const host: SessionHost<YamlEditor> & AppHost & ViewerHost;

host satisfies Rust.Host;
