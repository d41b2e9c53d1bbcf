// Has `tsc` check that the glue offers all that the Rust code imports. Nothing loads this file.

import type { YamlEditor } from "./editor/index.ts";
import type { ViewerHost } from "./embed/host.ts";
import type * as Rust from "./generated/imports.ts";
import type { Host, SessionHost } from "./host/host.ts";
import type { Library } from "./library/library.ts";

/**
 * Rust has one type for the host of the app and that of an element, and reaches all else from it.
 */
declare const host: SessionHost<YamlEditor> & Host & ViewerHost & { library: Library };

host satisfies Rust.Host;
