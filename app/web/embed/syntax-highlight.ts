// Gives YAML the classes of the editor's tokens, line by line and without a parser.

import { CONSTANT } from "../editor/constant-pattern.ts";

/** The rest is left plain, so that a long file does not make a heavy page. */
const MAX_LINES = 3000;
const MAX_LINE_LENGTH = 500;
const TOKEN =
  /(?<comment>(?<=^|\s)#.*)|(?<string>"(?:[^"\\]|\\.)*"|'[^']*')|(?<anchor>[&*!][^\s,\]}]+)|(?<punctuation>[[\]{},]|[-:](?=\s|$))|\s+|(?<plain>(?:[^\s:,[\]{}]|:(?=\S)| +(?=[^\s#:,[\]{}]))+)|./g;

export function highlightYaml(text: string): DocumentFragment {
  const fragment = document.createDocumentFragment();
  const lines = text.split("\n");
  /** The indentation of the line that has opened a block scalar. */
  let block: number | undefined;
  for (const line of lines.splice(0, MAX_LINES)) {
    const depth = line.search(/\S/);
    const isInBlock = block !== undefined && (depth < 0 || depth > block);
    if (!isInBlock) block = /[-:] +[|>][-+\d]* *(#.*)?$/.test(line) ? depth : undefined;
    fragment.append(...(isInBlock || line.length > MAX_LINE_LENGTH ? [line] : tokens(line)), "\n");
  }
  fragment.append(lines.join("\n"));
  return fragment;
}

function tokens(line: string): (string | HTMLElement)[] {
  return Array.from(line.matchAll(TOKEN), ({ 0: token, index, groups = {} }) => {
    let kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    if (kind && kind !== "punctuation" && /^ *:( |$)/.test(line.slice(index + token.length)))
      kind = "key";
    if (kind === "plain") kind = CONSTANT.test(token) ? "constant" : undefined;
    if (!kind) return token;
    return Object.assign(document.createElement("span"), {
      className: `tok-${kind}`,
      textContent: token,
    });
  });
}
