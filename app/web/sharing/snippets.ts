// The code that shows a project in another page, for each way of embedding.

import type { Snippet } from "../generated/messages.ts";
import type { LinkedProject } from "./link.ts";

const PUBLISH = "The project is too long for a snippet, so publish it at this `src`.";

/** `fragment` is that of its link, unless it is too long for one. */
export function snippets(project: LinkedProject, fragment: string | undefined): Snippet[] {
  const site = new URL(".", location.href).href;
  const script = `<script type="module" src="${inAttribute(site)}embed.js"></script>`;
  const [first, ...others] = project.files;
  const isOneText = others.length === 0 && !project.inputs && fragment !== undefined;
  const text = isOneText ? first?.text.replace(/^\ufeff/, "").replace(/\n?$/, "\n") : undefined;
  const entry = project.entry ?? first?.path ?? "service.yaml";
  const published = others.length > 0 ? "service.csar" : entry;

  // Only a link holds an arrangement. HTML has no way to escape the others in a script.
  const element =
    text !== undefined && !project.arrangements && !/<\/script|<!--/i.test(text)
      ? `<tosca-topology><script type="text/yaml">\n${text}</script></tosca-topology>`
      : `<tosca-topology src="${inAttribute(fragment ? site + fragment : published)}"></tosca-topology>`;
  const frame = `${site}viewer.html${fragment ?? `?src=https://example.org/${encodeURI(published)}`}`;
  const frameLook = `width="100%" height="480" style="border: 0" allow="fullscreen" loading="lazy"`;
  return [
    {
      method: "Element",
      note: fragment ? "For any page that allows scripts." : PUBLISH,
      code: `${script}\n${element}`,
    },
    {
      method: "Code fence",
      note: text
        ? `For Markdown, on a site that loads \`${site}embed.js\`.`
        : "A fence holds one short file, and no input values. Use the element.",
      code: text ? fenced(text) : "",
    },
    {
      method: "Iframe",
      note: fragment ? "For a host that allows frames, but no scripts." : PUBLISH,
      code: `<iframe title="${inAttribute(project.title)}" ${frameLook}\n  src="${inAttribute(frame)}"></iframe>`,
    },
    {
      method: "Image",
      note: "For a page with no JavaScript at all: run this beside the files, or export an SVG.",
      code: `toscope render ${inShell(entry)} -o topology.svg`,
    },
  ];
}

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}tosca\n${text}${fence}`;
}

function inAttribute(text: string): string {
  return text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function inShell(path: string): string {
  const safe = path.startsWith("-") ? `./${path}` : path;
  return /^[\w./-]+$/.test(safe) ? safe : `'${safe.replaceAll("'", "'\\''")}'`;
}
