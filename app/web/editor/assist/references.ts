// The list of all places that name something, under the text.
//
// It is no panel of CodeMirror's, since those belong to one file and this one leads through
// several.

import { type Extension, Facet } from "@codemirror/state";
import { type EditorView, keymap, ViewPlugin } from "@codemirror/view";
import type { Location, ReferenceLine, References } from "../../generated/messages.ts";
import { pathOf } from "../state/current-file.ts";
import { assistant } from "./assistant.ts";
import { element, moveFocus } from "./dom.ts";

class ReferenceList {
  #dom: HTMLElement | undefined;
  /** The file that the list itself is making active. */
  #expectedPath: string | undefined;

  show(view: EditorView, { listed, count }: References): void {
    this.close();
    const spansFiles = listed.some((use) => use.place.path !== pathOf(view.state));
    const rows = listed.map((use) => row(use, spansFiles));
    const visit = (button: HTMLElement | undefined, focus: boolean) => {
      const use = listed[rows.indexOf(button as HTMLButtonElement)];
      if (!use) return;
      for (const row of rows) row.tabIndex = row === button ? 0 : -1;
      this.#visit(view, use.place, focus);
    };
    for (const button of rows) button.addEventListener("click", () => visit(button, true));
    const leave = () => {
      this.close();
      view.focus();
    };
    const list = element("ul", "", ...rows.map((button) => element("li", "", button)));
    list.addEventListener("keydown", (event) => visit(moveFocus(rows, event), false));
    this.#dom = element("section", "assist-references", heading(listed, count, leave), list);
    this.#dom.ariaLabel = "References";
    this.#dom.addEventListener("keydown", (event) => event.key === "Escape" && leave());
    view.dom.append(this.#dom);

    const { head } = view.state.selection.main;
    const isHere = ({ place: { path, range } }: ReferenceLine) =>
      path === pathOf(view.state) && range.from <= head && head <= range.to;
    const first = rows[Math.max(listed.findIndex(isHere), 0)];
    if (first) first.tabIndex = 0;
    first?.focus();
  }

  /** Gives whether it was open. */
  close(): boolean {
    const wasOpen = this.#dom !== undefined;
    this.#dom?.remove();
    this.#dom = undefined;
    return wasOpen;
  }

  /** Another file has become active. */
  fileShown(path: string): void {
    if (path !== this.#expectedPath) this.close();
    this.#expectedPath = undefined;
  }

  #visit(view: EditorView, place: Location, focus: boolean): void {
    if (place.path !== pathOf(view.state)) this.#expectedPath = place.path;
    view.state.facet(assistant).goTo(place, focus);
  }
}

function heading(listed: ReferenceLine[], count: number, onClose: () => void): HTMLElement {
  const uses = count - listed.filter((use) => use.isDefinition).length;
  const name = listed.find((use) => use.isDefinition) ?? listed[0];
  const title = element(
    "p",
    "",
    `${uses === 0 ? "No" : uses} ${uses === 1 ? "reference" : "references"} to `,
    element("code", "", name?.line[1] ?? ""),
    count > listed.length ? `, of which the first ${listed.length} are listed` : "",
  );
  const close = element("button", "tool assist-close");
  close.ariaLabel = "Close the references";
  close.addEventListener("click", onClose);
  return element("div", "assist-head", title, close);
}

function row({ place, isDefinition, line }: ReferenceLine, namesFile: boolean): HTMLButtonElement {
  const [before, name, after] = line;
  // A URL may hold credentials, and goes by its name alone.
  const path = place.path.replace(/^[^/]*:\/\/[^?]*\/([^/?]*).*/s, "$1");
  const file = path.startsWith("built-in:") ? "built in" : path.split("/").at(-1);
  const where = `${namesFile ? `${file}, ` : ""}line ${place.position.line}`;
  const button = element(
    "button",
    "",
    element("span", "assist-line", before, element("mark", "", name), after),
    element("small", "", isDefinition ? `definition · ${where}` : where),
  );
  button.title = path;
  button.tabIndex = -1;
  return button;
}

const referenceList = Facet.define<ReferenceList, ReferenceList | undefined>({
  combine: (all) => all[0],
});

export async function listReferences(view: EditorView): Promise<void> {
  const { state } = view;
  const uses = await state.facet(assistant).query("references", state, state.selection.main.head);
  if (uses) state.facet(referenceList)?.show(view, uses);
  else if (uses !== null) state.facet(assistant).notify("Nothing at the cursor has references.");
}

export function references(): Extension {
  const list = new ReferenceList();
  const run = (view: EditorView) => {
    void listReferences(view);
    return true;
  };
  return [
    referenceList.of(list),
    ViewPlugin.define((view) => {
      list.fileShown(pathOf(view.state));
      // Its places are those of the text as it was.
      return { update: ({ docChanged }) => docChanged && list.close() };
    }),
    keymap.of([
      { key: "Shift-F12", run },
      { key: "Escape", run: () => list.close() },
    ]),
  ];
}
