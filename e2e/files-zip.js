// Writes and reads plain zip files, with none of the code that the app uses for it.

import { crc32, deflateRawSync, inflateRawSync } from "node:zlib";

const [STORED, DEFLATED] = [0, 8];

/** `entries` maps names to contents. A string is deflated, and a buffer stored. */
export function zip(entries, comment = "") {
  const [parts, directory] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(entries)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const method = typeof content === "string" && content ? DEFLATED : STORED;
    const data = method === STORED ? bytes : deflateRawSync(bytes, { level: 1 });
    const shared = Buffer.concat([
      shorts(20, 0, method, 0x6000, 0x5021),
      longs(crc32(bytes), data.length, bytes.length),
      shorts(name.length, 0),
    ]);
    const mode = path.endsWith("/") ? 0o40755 : path.endsWith(".sh") ? 0o100755 : 0o100644;
    parts.push(longs(0x04034b50), shared, name, data);
    directory.push(
      longs(0x02014b50),
      shorts(0x314),
      shared,
      shorts(0, 0, 0),
      longs(mode * 0x10000, offset),
      name,
    );
    offset += 30 + name.length + data.length;
  }
  const [listing, count] = [Buffer.concat(directory), Object.keys(entries).length];
  const end = [
    longs(0x06054b50),
    shorts(0, 0, count, count),
    longs(listing.length, offset),
    shorts(comment.length),
    Buffer.from(comment),
  ];
  return Buffer.concat([...parts, listing, ...end]);
}

/** By name: each entry's `bytes`, how they are `stored`, its `mode` and its `date`. */
export function unzip(archive) {
  const [short, long] = [(at) => archive.readUInt16LE(at), (at) => archive.readUInt32LE(at)];
  const end = archive.lastIndexOf("PK\x05\x06");
  const entries = {};
  for (let at = long(end + 16), left = short(end + 10); left > 0; left--) {
    const name = archive.toString("utf8", at + 46, at + 46 + short(at + 28));
    const header = long(at + 42);
    const start = header + 30 + short(header + 26) + short(header + 28);
    const stored = archive.subarray(start, start + long(at + 20));
    const bytes = short(at + 10) === STORED ? stored : inflateRawSync(stored);
    if (crc32(bytes) !== long(at + 16)) throw new Error(`${name} has a wrong checksum`);
    entries[name] = { bytes, stored, mode: short(at + 40) & 0o777, date: long(at + 12) };
    at += 46 + short(at + 28) + short(at + 30) + short(at + 32);
  }
  return entries;
}

function shorts(...numbers) {
  return Buffer.from(Uint16Array.from(numbers).buffer);
}

function longs(...numbers) {
  return Buffer.from(Uint32Array.from(numbers).buffer);
}
