// The entry of the npm package. toscope.d.ts documents it.

import type * as Public from "../api/toscope.d.ts";
import { defineElement } from "../embed/element.ts";

defineElement();

const functions = () => import("./functions.ts");

export const validate: typeof Public.validate = async (source, options = {}) =>
  JSON.parse(await (await functions()).run(source, options, (job) => job.validate()));

export const graph: typeof Public.graph = async (source, options = {}) => {
  const topology = topologyOf(options);
  return JSON.parse(await (await functions()).run(source, options, (job) => job.graph(topology)));
};

export const render: typeof Public.render = async (source, options = {}) => {
  const { view, flat, theme } = options;
  const topology = topologyOf(options);
  if (typeof (view ?? "") !== "string") throw new TypeError("`view` must be a string");
  if (typeof (flat ?? false) !== "boolean") throw new TypeError("`flat` must be true or false");
  if (!["light", "dark"].includes(theme ?? "light"))
    throw new TypeError(`there is no theme \`${theme}\`; the themes are light and dark`);
  return (await functions()).run(source, options, (job) =>
    job.render(topology, view, flat ?? false, theme === "dark"),
  );
};

export const doc: typeof Public.doc = async (source, options = {}) => {
  const format = options.format ?? "markdown";
  if (!["html", "markdown"].includes(format))
    throw new TypeError(`there is no format \`${format}\`; the formats are html and markdown`);
  return (await functions()).run(source, options, (job) => job.document(format === "markdown"));
};

export const diff = (async (
  before: Public.Source,
  after: Public.Source,
  options: Public.DiffOptions & { format?: string } = {},
) => {
  const format = options.format ?? "json";
  if (!["json", "text", "markdown"].includes(format))
    throw new TypeError(
      `there is no format \`${format}\`; the formats are json, text and markdown`,
    );
  const report = await (await functions()).compare(
    [before, { ...options, ...options.old }],
    [after, { ...options, ...options.new }],
    format,
  );
  return format === "json" ? JSON.parse(report) : report;
}) satisfies typeof Public.diff;

function topologyOf({ topology }: Public.GraphOptions): string | undefined {
  if (typeof (topology ?? "") !== "string") throw new TypeError("`topology` must be a string");
  return topology;
}
