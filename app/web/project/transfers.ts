// Gets files into the project and out of it.

import type { Project } from "./project.ts";

export class Transfers {
  readonly project: Project;

  constructor(project: Project) {
    this.project = project;
  }
}
