// The plain screen that hands over the user's text when the app has crashed or cannot start.

import { exportProject } from "../archive/export.ts";
import { download } from "../platform/download.ts";
import { messageOf } from "../platform/message-format.ts";
import { renew } from "../project/digest-renewal.ts";
import type { Keeper } from "../storage/autosave.ts";
import { FIRST_EXAMPLE } from "./examples.ts";
import { clearAddress, remember } from "./tab-state.ts";

/** `keepers` starts with the project that was on the screen. */
export function rescueScreen(heading: string, cause: string, keepers: Keeper[]): HTMLElement {
  // If the project itself causes the crash, a reload would only bring it back.
  const startAfresh = () => {
    addEventListener("pagehide", () => remember({ example: FIRST_EXAMPLE.title }));
    clearAddress();
    location.reload();
  };
  const title = element("h1", { textContent: heading, tabIndex: -1 });
  queueMicrotask(() => title.focus());
  return element(
    "main",
    { className: "toscope rescue" },
    title,
    element("p", { role: "alert", textContent: cause }),
    element(
      "p",
      { className: "rescue-actions" },
      button("Reload", () => location.reload(), "button is-primary"),
      button("Reload with an example", startAfresh),
    ),
    ...keepers.map(projectSection),
  );
}

function projectSection(keeper: Keeper): HTMLElement {
  const { title, data } = keeper;
  const standing = element("span", { role: "status" });
  keeper.save().then(() => {
    if (!keeper.isKept) standing.textContent = "You have not changed it.";
    else standing.textContent = keeper.trouble ?? "It is saved, and a reload opens it again.";
  });
  const save = () =>
    renew(data)
      .then((renewed) => exportProject(renewed.data, title))
      .then(
        ({ name, blob }) => download(name, blob),
        (error) => standing.replaceChildren(messageOf(error)),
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
    element("p", { className: "rescue-actions" }, button("Download", save), choice, standing),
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
