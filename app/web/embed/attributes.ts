// Says what is wrong with the value of an attribute. Names stand in backticks.

import { formatNames } from "../platform/message-format.ts";

export function themeError(theme: string | null): string | undefined {
  if (theme === null || ["light", "dark", "auto"].includes(theme)) return undefined;
  return `There is no theme \`${theme}\`: the themes are light, dark and auto.`;
}

/** Whether `view` has to be looked for in a `toscope.toml`. */
export function isNamedView(view: string | null): boolean {
  return view !== null && !/^(topology|network|types|order|workflow:.*)$/s.test(view);
}

export function directionError(direction: string | null): string | undefined {
  if (direction === null || ["down", "right"].includes(direction)) return undefined;
  return `There is no direction \`${direction}\`: the directions are down and right.`;
}

export function layersIn(layers: string | null): string[] {
  return layers?.match(/[^\s,]+/g) ?? [];
}

export function layersError(layers: string | null): string | undefined {
  const known = ["groups", "policies", "values", "legend"];
  const unknown = layersIn(layers).find((it) => !known.includes(it));
  return unknown && `There is no layer \`${unknown}\`: the layers are ${formatNames(known)}.`;
}

export function focusError(focus: string | null, isFound: boolean): string | undefined {
  if (focus === null || isFound) return undefined;
  return `There is no node template \`${focus}\` to focus on.`;
}

export function workflowError(view: string | null, workflows: string[]): string | undefined {
  const name = view?.match(/^workflow:(.*)/s)?.[1];
  if (name === undefined || workflows.includes(name)) return undefined;
  const known = workflows.length > 0 ? formatNames(workflows) : "none";
  return `There is no workflow \`${name}\`: the template has ${known}.`;
}

/** `refusal` is in the core's words. */
export function asSentence(refusal: string | undefined): string | undefined {
  return refusal && `${refusal.charAt(0).toUpperCase()}${refusal.slice(1)}.`;
}

export function selectError(select: string | null, hasSelection: boolean): string | undefined {
  if (select === null || hasSelection) return undefined;
  return `There is no node template \`${select}\` to select.`;
}
