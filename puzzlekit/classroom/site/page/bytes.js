// The content of files as bytes, and what in it counts as work.

export const toBytes = (text) => new TextEncoder().encode(text);

/** Throws if the bytes are not UTF-8. A byte order mark is kept. */
export const toText = (bytes) =>
  new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);

export const fromBase64 = (text) => Uint8Array.from(atob(text), (sign) => sign.charCodeAt(0));

export const toBase64 = (bytes) => btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join(""));

export function sameBytes(one, other) {
  return one?.length === other?.length && (one ?? []).every((byte, at) => byte === other[at]);
}

/** The value in a JSON file, or undefined if the file is missing or damaged. */
export function fromJson(bytes) {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

export const isNotebook = (path) => path.endsWith(".ipynb");

/** The same for equal files, and for a notebook before and after it has been run. */
export function fingerprint(path, bytes) {
  const cells = isNotebook(path) && fromJson(bytes)?.cells;
  if (!Array.isArray(cells)) return hash(bytes);
  const sources = cells.map((cell) => [cell?.source].flat().join("").trim());
  return hash(toBytes(JSON.stringify(sources.filter(Boolean))));
}

/** FNV-1a with 64 bits. A browser offers its own hashes only at an https address. */
function hash(bytes) {
  let value = 0xcbf29ce484222325n;
  for (const byte of bytes) value = BigInt.asUintN(64, (value ^ BigInt(byte)) * 0x100000001b3n);
  return value.toString(16);
}
