// The entry of viewer.html: one element that fills a frame, with its address for attributes.

export {};

const ATTRIBUTES = ["src", "view", "theme", "select", "show-source", "editable"];

const element = document.createElement("tosca-topology");
const query = new URLSearchParams(location.search);
for (const name of ATTRIBUTES) {
  const value = query.get(name);
  if (value !== null) element.setAttribute(name, value);
}
if (location.hash.startsWith("#project=")) element.setAttribute("src", location.href);
if (element.hasAttribute("src") || element.hasAttribute("editable"))
  document.body.replaceChildren(element);
else document.querySelector("[hidden]")?.removeAttribute("hidden");
addEventListener("hashchange", () => location.reload());
