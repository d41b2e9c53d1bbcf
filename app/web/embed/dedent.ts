// Takes the page's indentation off a text that is written inside it.

export function dedent(text: string): string {
  const [first = "", ...rest] = text.trimEnd().split(/\r?\n/);
  const depthOf = (line: string) => line.search(/[^ \t]/);
  // A comment may stand further out than what it is about.
  const significant = rest.filter((line) => /^\s*[^\s#]/.test(line));
  const depth = significant.reduce((least, line) => Math.min(least, depthOf(line)), 1e3);
  const margin = new RegExp(`^[ \\t]{0,${depth}}`);
  // What follows the tag on its own line has no indentation to go by.
  const lines = [first.trimStart(), ...rest.map((line) => line.replace(margin, ""))];
  const whole = lines.join("\n").replace(/^\s*\n/, "");
  return whole && `${whole}\n`;
}
