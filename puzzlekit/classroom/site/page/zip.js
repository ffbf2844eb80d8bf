// Writes and reads zip files, which browsers cannot do by themselves. A file is [path, bytes].

import { toBytes } from "./bytes.js";

const LOCAL = 0x04034b50, LISTED = 0x02014b50, END = 0x06054b50;
const VERSION = 20, UTF8_NAMES = 0x800, STORED = 0;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

function crc32(bytes) {
  return ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), ~0) >>> 0;
}

const short = (number) => [number & 255, (number >>> 8) & 255];
const long = (number) => [...short(number), ...short(number >>> 16)];
const joined = (...parts) => new Uint8Array(parts.flat());

/** @param {any[][]} files */
export function zipped(files, now = new Date()) {
  const time = (now.getHours() << 11) | (now.getMinutes() << 5);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  const parts = [], listing = [];
  let offset = 0;
  for (const [path, bytes] of files) {
    const name = [...toBytes(path)];
    const facts = [
      ...[VERSION, UTF8_NAMES, STORED, time, date].flatMap(short),
      ...[crc32(bytes), bytes.length, bytes.length].flatMap(long),
      ...[name.length, 0].flatMap(short),
    ];
    const head = joined(long(LOCAL), facts, name);
    parts.push(head, bytes);
    listing.push(...long(LISTED), ...short(VERSION), ...facts, ...Array(10).fill(0));
    listing.push(...long(offset), ...name);
    offset += head.length + bytes.length;
  }
  const count = short(files.length);
  const end = joined(long(END), long(0), count, count, long(listing.length), long(offset), 0, 0);
  return new Blob([...parts, joined(listing), end], { type: "application/zip" });
}

/** Throws if the zip is not whole. @returns {Promise<[string, Uint8Array][]>} */
export async function unzipped(blob) {
  const all = new Uint8Array(await blob.arrayBuffer()), view = new DataView(all.buffer);
  const shortAt = (at) => view.getUint16(at, true), longAt = (at) => view.getUint32(at, true);
  let end = all.length - 22;
  while (longAt(end) !== END) end--;
  /** @type {[string, Uint8Array][]} */
  const files = [];
  for (let left = shortAt(end + 10), at = longAt(end + 16); left > 0; left--) {
    const path = new TextDecoder().decode(all.subarray(at + 46, at + 46 + shortAt(at + 28)));
    const head = longAt(at + 42), start = head + 30 + shortAt(head + 26) + shortAt(head + 28);
    const packed = all.slice(start, start + longAt(at + 20));
    const bytes = shortAt(at + 10) === STORED ? packed : await inflated(packed);
    if (crc32(bytes) !== longAt(at + 16)) throw new Error(`${path} is damaged`);
    if (!path.endsWith("/")) files.push([path, bytes]);
    at += 46 + shortAt(at + 28) + shortAt(at + 30) + shortAt(at + 32);
  }
  return files;
}

async function inflated(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
