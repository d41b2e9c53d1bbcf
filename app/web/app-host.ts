// All that the app's Rust side is given, with the parts that lie above `host/`.

import type { Comparisons } from "./comparison/comparisons.ts";
import type { Host } from "./host/host.ts";
import type { Library } from "./library/library.ts";
import type { ProjectCheck } from "./project/project-check.ts";
import type { Search } from "./search/search.ts";
import type { KeptLibraries } from "./storage/kept-libraries.ts";

export interface AppHost extends Host {
  readonly library: Library;
  readonly comparisons: Comparisons;
  readonly keptLibraries: KeptLibraries;
  readonly projectCheck: ProjectCheck;
  readonly search: Search;
}
