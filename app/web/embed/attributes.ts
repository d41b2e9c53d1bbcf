// Says what is wrong with the value of an attribute. Names stand in backticks.

import { formatNames } from "../platform/message-format.ts";

export function themeError(theme: string | null): string | undefined {
  if (theme === null || ["light", "dark", "auto"].includes(theme)) return undefined;
  return `There is no theme \`${theme}\`: the themes are light, dark and auto.`;
}

export function workflowError(view: string | null, workflows: string[]): string | undefined {
  const name = view?.match(/^workflow:(.*)/s)?.[1];
  if (name === undefined || workflows.includes(name)) return undefined;
  const known = workflows.length > 0 ? formatNames(workflows) : "none";
  return `There is no workflow \`${name}\`: the template has ${known}.`;
}

/** `refusal` is in the core's words. */
export function topologyError(refusal: string | undefined): string | undefined {
  return refusal && `${refusal.charAt(0).toUpperCase()}${refusal.slice(1)}.`;
}

export function selectError(select: string | null, hasSelection: boolean): string | undefined {
  if (select === null || hasSelection) return undefined;
  return `There is no node template \`${select}\` to select.`;
}
