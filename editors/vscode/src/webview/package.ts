// The entry of the webview that shows a package.

import { start } from "./start.ts";

void start(async (root) => {
  (await import("../../../../app/web/embed/element.ts")).defineElement();
  const element = document.createElement("tosca-topology");
  element.setAttribute("src", root.dataset.file ?? "");
  element.toggleAttribute("show-source");
  root.append(element);
});
