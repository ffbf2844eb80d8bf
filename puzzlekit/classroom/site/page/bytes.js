// The content of files, as bytes.

export const toBytes = (text) => new TextEncoder().encode(text);

/** Throws if the bytes are not UTF-8. A byte order mark is kept. */
export const toText = (bytes) =>
  new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);

export const fromBase64 = (text) => Uint8Array.from(atob(text), (sign) => sign.charCodeAt(0));

export const toBase64 = (bytes) => btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join(""));

export function sameBytes(one, other) {
  return one?.length === other?.length && (one ?? []).every((byte, at) => byte === other[at]);
}
