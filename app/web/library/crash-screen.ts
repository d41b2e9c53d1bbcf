// The plain screen that offers the user's text when the app has crashed or cannot start.

import { exportProject } from "../archive/export.ts";
import type { ProjectData } from "../files/data.ts";
import { download } from "../platform/download.ts";
import { errorMessage } from "../platform/message-format.ts";
import { renew } from "../project/digest-renewal.ts";
import type { Autosave } from "../storage/autosave.ts";
import { FIRST_EXAMPLE } from "./examples.ts";
import { clearLocation, saveTabState } from "./tab-state.ts";

/** `autosaves` starts with the active project. */
export function crashScreen(heading: string, cause: string, autosaves: Autosave[]): HTMLElement {
  // If the project itself causes the crash, a reload would only bring it back.
  const restartWithExample = () => {
    addEventListener("pagehide", () => saveTabState({ example: FIRST_EXAMPLE.title }));
    clearLocation();
    location.reload();
  };
  const title = element("h1", { textContent: heading, tabIndex: -1 });
  queueMicrotask(() => title.focus());
  return element(
    "main",
    { className: "toscope crash-screen" },
    title,
    element("p", { role: "alert", textContent: cause }),
    element(
      "p",
      { className: "crash-screen-actions" },
      button("Reload", () => location.reload(), "button is-primary"),
      button("Reload with an example", restartWithExample),
    ),
    ...autosaves.map(projectSection),
  );
}

function projectSection(autosave: Autosave): HTMLElement {
  const { title, data } = autosave;
  const status = element("span", { role: "status" });
  autosave.save().then(() => {
    if (!autosave.isStored) status.textContent = "You have not changed it.";
    else status.textContent = autosave.saveError ?? "It is saved, and a reload opens it again.";
  });
  const exported = async (data: ProjectData) => exportProject((await renew(data)).data, title);
  // The other encodings need WebAssembly, which may be just what has failed.
  const exportedAsUtf8 = (error: unknown) => {
    if (!data.files.some(({ encoding }) => encoding)) throw error;
    status.textContent = "Its files are downloaded as UTF-8.";
    return exported({ ...data, files: data.files.map((it) => ({ ...it, encoding: undefined })) });
  };
  const save = () =>
    exported(data)
      .catch(exportedAsUtf8)
      .then(
        ({ name, blob }) => download(name, blob),
        (error) => status.replaceChildren(errorMessage(error)),
      );

  const files = data.files.filter(({ text }) => text !== undefined);
  const choice = element("select", { ariaLabel: `File of ${title}`, hidden: files.length < 2 });
  for (const { path } of files) choice.add(new Option(path, path, false, path === data.active));
  const text = element("textarea", { ariaLabel: `Text of ${title}`, readOnly: true, wrap: "off" });
  const showChoice = () => {
    text.value = files[choice.selectedIndex]?.text ?? "";
  };
  choice.onchange = showChoice;
  showChoice();
  return element(
    "section",
    {},
    element("h2", { textContent: title }),
    element("p", { className: "crash-screen-actions" }, button("Download", save), choice, status),
    text,
  );
}

function button(textContent: string, onclick: () => void, className = "button"): HTMLElement {
  return element("button", { className, textContent, onclick });
}

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Node[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
