// Fetches an import that the user has asked for, and says why when the browser will not.

import type { FileData } from "../files/data.ts";
import { decodeIfText } from "../files/encoding.ts";
import { tooLarge } from "../files/limits.ts";
import { FILE_BYTES } from "../generated/limits.ts";

const SECONDS = 60;
const INSTEAD = "Download it yourself, and choose “Add the file” on its import.";

export async function fetchImport(url: string): Promise<FileData> {
  const refuse = (reason: string) => new Error(`\`${url}\` could not be fetched: ${reason}`);
  const explain = (error: unknown) => {
    throw refuse(whyRefused(url, error));
  };
  const signal = AbortSignal.timeout(SECONDS * 1000);
  const options = {
    credentials: "omit",
    referrerPolicy: "no-referrer",
    cache: "no-cache",
    signal,
  } as const;
  const response = await request(url, options).catch(explain);
  if (!response.ok) {
    const needsLogin = [401, 403].includes(response.status);
    throw refuse(
      `the server answered ${response.status}. ${needsLogin ? INSTEAD : "Check the address."}`,
    );
  }
  const content = await limited(response).catch(explain);
  if (!content) throw tooLarge(url);
  const notes: string[] = [];
  const decoded = await decodeIfText(url, new Uint8Array(await content.arrayBuffer()), notes);
  if (!decoded) throw notes[0] ? new Error(notes[0]) : refuse("it is not a text file.");
  if (/^\s*<(!doctype|html)/i.test(decoded.text))
    throw refuse("it is a web page. Import the address of the raw file instead.");
  const redirectedTo = response.redirected ? finalUrl(url, response) : undefined;
  return { path: url, ...decoded, redirectedTo };
}

/** The user and password hold for the same server only. */
function finalUrl(url: string, response: Response): string {
  const [first, last] = [new URL(url), new URL(response.url)];
  if (first.origin === last.origin)
    [last.username, last.password] = [first.username, first.password];
  return last.href;
}

/** `fetch` refuses a URL with a user or a password, so they go into a header. */
async function request(url: string, options: RequestInit): Promise<Response> {
  const address = new URL(url);
  const { username, password } = address;
  if (!username && !password) return fetch(address, options);
  // The parser has escaped all but ASCII, so each escape is one byte.
  const bytes = `${username}:${password}`.replace(/%([\da-f]{2})/gi, (_, hex) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  address.username = address.password = "";
  return fetch(address, { ...options, headers: { authorization: `Basic ${btoa(bytes)}` } });
}

/** A browser does not tell a page why, so this goes by what the page can see. */
function whyRefused(url: string, error: unknown): string {
  if (error instanceof DOMException && error.name === "TimeoutError")
    return `the server took over ${SECONDS} seconds. Try again later.`;
  if (!navigator.onLine) return "you are offline. Try again when you are online.";
  if (isSecureContext && location.protocol === "https:" && url.startsWith("http:"))
    return `a page on https may not load from plain http. ${INSTEAD}`;
  return `its server cannot be reached, or does not let other sites read it (CORS). ${INSTEAD}`;
}

/** `undefined` as soon as it is over the limit. */
async function limited({ body }: Response): Promise<Blob | undefined> {
  const reader = body?.getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    size += next.value.length;
    if (size > FILE_BYTES) return void (await reader?.cancel());
    chunks.push(next.value);
  }
  return new Blob(chunks);
}
