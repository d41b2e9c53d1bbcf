/// <reference lib="dom" />

/**
 * A template: its text, its bytes or those of a CSAR, or the URL of either. The imports of a URL
 * are loaded from beside it; in Node.js it may be a `file:` URL.
 */
export type Source = string | Uint8Array | URL;

export interface Options {
  /** The template's path, for messages and imports. Default: the URL's, or `service.yaml`. */
  name?: string;
  /** What imports may lead to, by path or URL, and a `toscope.toml`. A URL import is never fetched. */
  files?: Record<string, string | Uint8Array>;
  /** Values for the template's inputs. */
  inputs?: Record<string, Value>;
}

export interface GraphOptions extends Options {
  /** Another topology than the entry file's: a flavour's id, or a file's path in the package. */
  topology?: string;
}

export interface RenderOptions extends GraphOptions {
  /** A kind of view, or the name of one in a `toscope.toml` among `files`. */
  view?: View | (string & {});
  /** Draws hosting as arrows. */
  flat?: boolean;
  theme?: "light" | "dark";
}

export interface DocOptions extends Options {
  /** Default: `markdown`. */
  format?: "html" | "markdown";
}

export interface DiffOptions extends Options {
  /** Options for the old side alone. Each takes the place of the one for both sides. */
  old?: Options;
  /** The same for the new side. */
  new?: Options;
}

export type View = "topology" | "network" | "types" | "order" | `workflow:${string}`;
export type Value = string | number | boolean | null | Value[] | { [key: string]: Value };

/** Gives what `toscope validate --format json` prints. It rejects only if a URL cannot be read. */
export function validate(source: Source, options?: Options): Promise<{ diagnostics: Diagnostic[] }>;

/** Gives what `toscope graph` prints. It rejects a topology that does not exist. */
export function graph(source: Source, options?: GraphOptions): Promise<Graph>;

/** Gives the SVG that `toscope render` prints. It rejects a topology, view or theme that does not exist. */
export function render(source: Source, options?: RenderOptions): Promise<string>;

/** Gives the design document that `toscope doc` prints. It rejects a format that does not exist. */
export function doc(source: Source, options?: DocOptions): Promise<string>;

/** Gives what `toscope diff --format json` prints. */
export function diff(
  before: Source,
  after: Source,
  options?: DiffOptions & { format?: "json" },
): Promise<Diff>;
/** Gives the report that `toscope diff` prints in this format. */
export function diff(
  before: Source,
  after: Source,
  options: DiffOptions & { format: "text" | "markdown" },
): Promise<string>;

export interface Diff {
  changes: Change[];
  /** Which side has errors, and what could not be compared. */
  gaps: { side: "old" | "new"; file: string; message: string }[];
}

export interface Change {
  kind: "added" | "removed" | "changed" | "renamed";
  /** Such as `["nodes", "db", "properties", "port"]`. */
  path: string[];
  /** The values, or the names for a rename. The side that lacks the part has `null`. */
  old: Value;
  new: Value;
  /** It can break those who use the library or the service. */
  breaking: boolean;
  /** Why it breaks them. */
  reason: string | null;
  /** For a default, the nodes whose values change with it. */
  reaches: string[];
  /** The file of its topology, where there are several. */
  file: string | null;
  message: string;
  old_place: Place | null;
  new_place: Place | null;
}

export interface Place {
  file: string;
  line: number;
  column: number;
}

/** Lines and columns count from 1, and columns count characters. */
export interface Diagnostic {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  severity: "error" | "warning" | "info";
  code: string;
  message: string;
  hints: string[];
  /** The likeliest first. */
  fixes: Fix[];
}

export interface Fix {
  label: string;
  /** It is no guess, and keeps the meaning and every comment. */
  safe: boolean;
  edits: Edit[];
}

/** Puts `text` in the place of a range of the file as it was checked. */
export interface Edit {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  text: string;
}

export interface Graph {
  dialect: string;
  /** The built-in profiles that stand in for imports, such as ETSI SOL001 2.6.1. */
  profiles: { name: string; release: string }[];
  nodes: {
    name: string;
    type: string | null;
    host: string | null;
    properties: Record<string, Value>;
    capabilities: Record<string, { properties: Record<string, Value> }>;
  }[];
  edges: {
    source: string;
    requirement: string;
    target: string | null;
    capability: string | null;
    relationship: string | null;
    properties: Record<string, Value>;
    resolution: "explicit" | "matched" | "open";
  }[];
  groups: { name: string; type: string | null; members: string[] }[];
  policies: { name: string; type: string | null; targets: string[] }[];
  inputs: Record<string, Value>;
  outputs: Record<string, Value>;
  /** The waves that can be deployed together. */
  order: string[][];
  /** This one first, and then the others of its package. The option `topology` takes either field. */
  topologies: { name: string; file: string }[];
}

/**
 * `<tosca-topology>`, which importing this package defines. With the attribute `compare`, it shows
 * what has changed since the version at that address.
 */
export interface ToscaTopology extends HTMLElement {
  /** The text of the template, with the reader's edits. */
  value: string;
  /** Reflects the attribute: a flavour's id, or the path of a file in the package. */
  topology: string | null;
}

export interface Selected {
  kind: "node" | "relationship" | "group" | "policy" | "type" | "step";
  /** For a relationship, the name of its requirement. */
  name: string;
  /** The source of a relationship, or the workflow of a step. */
  owner?: string;
  /** The name of the substitute that it lies in, if that is drawn inside a node. */
  topology?: string;
}

export interface ToscopeEvents {
  /** The text that the page gave is checked and drawn. */
  "toscope-ready": CustomEvent<{ errors: number; warnings: number }>;
  /** The selection has changed. */
  "toscope-select": CustomEvent<Selected | null>;
  /** The reader has edited the text, or with `file` that of another file, such as a flavour. */
  "toscope-change": CustomEvent<{ value: string; file?: { path: string; text: string } }>;
}

declare global {
  interface HTMLElementTagNameMap {
    "tosca-topology": ToscaTopology;
  }
  interface GlobalEventHandlersEventMap extends ToscopeEvents {}
}
