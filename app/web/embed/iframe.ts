// The entry of viewer.html: one element that fills a frame, with its address for attributes.

export {};

const SWITCHES = ["show-source", "editable", "hide-problems"];
const ATTRIBUTES = [
  "src",
  "compare",
  "view",
  "topology",
  "direction",
  "focus",
  "layers",
  "theme",
  "select",
  ...SWITCHES,
];

const element = document.createElement("tosca-topology");
const query = new URLSearchParams(location.search);
for (const name of ATTRIBUTES) {
  const value = query.get(name);
  // In HTML a switch is on with any value, but nobody reads `editable=false` in an address so.
  const isOff = SWITCHES.includes(name) && /^(false|no|off|0)$/i.test(value ?? "");
  if (value !== null && !isOff) element.setAttribute(name, value);
}
if (location.hash.startsWith("#project=")) element.setAttribute("src", location.href);
if (element.hasAttribute("src") || element.hasAttribute("editable"))
  document.body.replaceChildren(element);
else document.querySelector("[hidden]")?.removeAttribute("hidden");
addEventListener("hashchange", () => location.reload());
