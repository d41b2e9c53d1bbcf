// Formats counts, lists, times and errors for messages.

const MAX_NAMED = 3;

export function pluralize(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The first few, each in backticks. */
export function formatNames(names: string[], most = MAX_NAMED): string {
  const shown = names.length > most + 1 ? names.slice(0, most) : names;
  const rest = shown.length < names.length ? [`${names.length - shown.length} more`] : [];
  return new Intl.ListFormat("en-GB").format([...shown.map((name) => `\`${name}\``), ...rest]);
}

export function formatTime(time: number, timeStyle: "short" | "medium" = "short"): string {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? `Today, ${date.toLocaleTimeString(undefined, { timeStyle })}`
    : date.toLocaleString(undefined, { dateStyle: "medium", timeStyle });
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
