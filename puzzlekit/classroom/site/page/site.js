// What the site holds. catalogue.py writes the catalogue when the site is built.

export const SITE = new URL("../../../../", import.meta.url);

/** A host may let browsers keep a file for days, so ask each time whether it has changed. */
async function fetched(path) {
  const address = new URL(path.split("/").map(encodeURIComponent).join("/"), SITE);
  const reply = await fetch(address, { cache: "no-cache" });
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
  return reply;
}

const readCatalogue = async () => (await fetched("catalogue.json")).json();
const copies = new Map();

export let catalogue = null; // until `refreshCatalogue` is first called

/** The files that the contents list. Python sees a few more, such as class-copy.txt. */
export const listed = (rows = [...catalogue.lessons, ...catalogue.own]) =>
  rows.flatMap((row) => row.paths);

/** Resolves to true if the site has been built again since the catalogue was last read. */
export async function refreshCatalogue() {
  const now = await readCatalogue().catch((error) => catalogue ?? Promise.reject(error));
  if (now.built === catalogue?.built) return false;
  catalogue = now;
  copies.clear();
  return true;
}

/** The site's own copy of a file. It is undefined if there is none, or the site is out of reach. */
export async function handedOut(path) {
  if (Object.hasOwn(catalogue.files, path) && !copies.has(path)) {
    const buffer = await fetched(`files/${path}`).then((reply) => reply.arrayBuffer(), () => null);
    if (buffer) copies.set(path, new Uint8Array(buffer));
  }
  return copies.get(path);
}
