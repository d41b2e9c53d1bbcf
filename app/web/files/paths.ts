// The names of files in archives and folders, read as core/model/src/archive/path.rs reads them.

/** With `/` between its parts and no `.` or `..`; `undefined` if it leads out of the root. */
export function normalize(name: string): string | undefined {
  if (/^([/\\]|[a-z]:)/i.test(name)) return undefined;
  const parts: string[] = [];
  for (const part of name.split(/[/\\]/)) {
    if (part === ".." && parts.pop() === undefined) return undefined;
    if (!["", ".", ".."].includes(part)) parts.push(part);
  }
  return parts.join("/");
}

/** The files that macOS and Windows add to folders. */
export function isOsJunk(path: string): boolean {
  return /(^|\/)(\._|(__MACOSX|\.DS_Store|(eh)?thumbs\.db|desktop\.ini)(\/|$))/i.test(path);
}

/** Whether a file of this name is read when its archive or folder is opened. */
export function hasTextExtension(path: string): boolean {
  return /\.(ya?ml|tosca|meta|mf|json)$/i.test(path) || isSettings(path);
}

/** Whether it says how its folder is to be checked. */
export function isSettings(path: string): boolean {
  return ["toscope.toml", ".gitignore"].includes(nameOf(path));
}

/** For a message: the first few of `paths`, in backticks. */
export function formatPaths(paths: readonly string[]): string {
  const names = paths.slice(0, 3).map((path) => `\`${path}\``);
  const rest = paths.length - names.length;
  return new Intl.ListFormat("en-GB").format(rest > 0 ? [...names, `${rest} more`] : names);
}

export function isFetched(path: string): boolean {
  return path.includes("://");
}

export function isBuiltIn(path: string): boolean {
  return path.startsWith("built-in:");
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
