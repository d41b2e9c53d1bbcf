// Counts, lists and times as the user reads them.

const MOST_NAMED = 3;

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The first few, each in backticks. */
export function named(names: string[], most = MOST_NAMED): string {
  const shown = names.length > most + 1 ? names.slice(0, most) : names;
  const rest = shown.length < names.length ? [`${names.length - shown.length} more`] : [];
  return new Intl.ListFormat("en-GB").format([...shown.map((name) => `\`${name}\``), ...rest]);
}

export function when(time: number, timeStyle: "short" | "medium" = "short"): string {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? `Today, ${date.toLocaleTimeString(undefined, { timeStyle })}`
    : date.toLocaleString(undefined, { dateStyle: "medium", timeStyle });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
