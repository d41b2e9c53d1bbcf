// What a comparison asks of JavaScript. app/src/page/comparison_commands.rs is its Rust side.
//
// Each way to get a base rejects with a message for the user, as a string.

import type { Opened } from "../files/data.ts";
import type { Base, TextPair } from "../generated/messages.ts";
import type { Library } from "../library/library.ts";
import { readEarlier, readProject } from "../library/version-history.ts";
import { errorMessage } from "../platform/message-format.ts";
import { baseOf } from "../project/base.ts";
import type { Project } from "../project/project.ts";
import { type Collected, fromDrop } from "../transfer/collect.ts";
import { open } from "../transfer/open.ts";
import { pickWithInput } from "../transfer/picker.ts";
import { inPlaceOfItsFile, withFetchedImports } from "./completion.ts";
import type { SideBySide } from "./side-by-side.ts";

export class Comparisons {
  readonly #project: Project;
  readonly #library: Library;
  readonly #views = new WeakMap<HTMLElement, Promise<SideBySide | undefined>>();

  constructor(project: Project, library: Library) {
    this.#project = project;
    this.#library = library;
  }

  asOpened(): Promise<Base> {
    return this.#base(this.#library.asOpened());
  }

  version(revision: number): Promise<Base> {
    return this.#base(readEarlier(this.#library.activeId, revision));
  }

  project(id: string): Promise<Base> {
    return this.#base(readProject(id));
  }

  /** It stays pending if the user cancels. `drawn` is the path of the file in the diagram. */
  picked(isFolder: boolean, drawn: string | undefined): Promise<Base> {
    const picked = new Promise<() => Collected>((resolve) =>
      pickWithInput(isFolder ? "folder" : "files", resolve),
    );
    return this.#fromFiles(
      picked.then((collect) => collect()),
      drawn,
    );
  }

  dropped(data: DataTransfer, drawn: string | undefined): Promise<Base> {
    return this.#fromFiles(fromDrop(data), drawn);
  }

  /** Shows two texts in `parent`, or takes them away. The code for it is loaded at the first call. */
  showTexts(parent: HTMLElement, texts: TextPair | undefined): void {
    const load = () =>
      import("./side-by-side.ts").then(
        ({ SideBySide }) => new SideBySide(parent, this.#project),
        () => {
          this.#views.delete(parent);
          parent.textContent = "The view of the two texts could not be loaded.";
          return undefined;
        },
      );
    const view = this.#views.get(parent) ?? (texts && load());
    if (view) this.#views.set(parent, view);
    void view?.then((it) => it?.show(texts));
  }

  #fromFiles(collected: Promise<Collected>, drawn: string | undefined): Promise<Base> {
    return this.#base(
      collected.then(open).then(({ title, data }) => ({
        title,
        data: inPlaceOfItsFile(data, this.#project.snapshot(), drawn),
      })),
    );
  }

  #base(opened: Promise<Opened>): Promise<Base> {
    return opened.then(
      ({ title, data }) => baseOf(title, withFetchedImports(data, this.#project.snapshot())),
      (error) => Promise.reject(errorMessage(error)),
    );
  }
}
