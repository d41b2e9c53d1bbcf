// The searches of the open project, for app/src/page/search.rs.

import type { Hits } from "../generated/messages.ts";
import type { Project } from "../project/project.ts";
import { findFiles } from "./file-names.ts";
import { findText } from "./file-texts.ts";

export class Search {
  readonly #project: Project;

  constructor(project: Project) {
    this.#project = project;
  }

  /** With nothing typed, the other tabs come first, so that Enter goes back to one. */
  findFiles(typed: string): Hits {
    const { files, tabs = [], active } = this.#project.snapshot();
    const others = tabs.filter((path) => path !== active).reverse();
    const paths = new Set([...others, ...files.map(({ path }) => path).sort()]);
    return findFiles([...paths], typed);
  }

  findText(typed: string, matchesCase: boolean): Hits {
    return findText(this.#project.snapshot().files, typed, matchesCase);
  }
}
