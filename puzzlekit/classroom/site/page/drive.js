// The pupil's files, which JupyterLite keeps in the browser's storage, and the site's own copies.

import { fromBase64, sameBytes, toBase64, toBytes, toText } from "./bytes.js";

const HANDED_OUT = new URL("../../../../files/", import.meta.url);

export const isNotebook = (path) => path.endsWith(".ipynb");
export const folderOf = (path) => path.split("/").slice(0, -1).join("/");

/** Running a notebook is no work, so notebooks are the same if their cells say the same. */
export function sameWork(path, one, other) {
  if (!isNotebook(path) || !one || !other) return sameBytes(one, other);
  return cellsOf(one) === cellsOf(other);
}

function cellsOf(bytes) {
  try {
    const sources = JSON.parse(toText(bytes)).cells.map((cell) => [cell.source].flat().join(""));
    return JSON.stringify(sources.map((source) => source.trim()).filter(Boolean));
  } catch {
    return toBase64(bytes); // It is no notebook, whatever its name.
  }
}

/** A listing gives the content of a file in the browser's storage, but not of the site's own. */
export function bytesOf({ format, content }) {
  if (content === null || content === undefined) return undefined;
  if (format === "base64") return fromBase64(content);
  return toBytes(format === "json" ? JSON.stringify(content, null, 1) : content);
}

export function openDrive(app) {
  const { contents } = app.serviceManager;

  /** Every folder and file under `path`, as {path, type}. */
  async function list(path = "") {
    const { content } = await contents.get(path, { content: true });
    const folders = content.filter((entry) => entry.type === "directory");
    return [...content, ...(await Promise.all(folders.map((each) => list(each.path)))).flat()];
  }

  const exists = (path) => contents.get(path, { content: false }).then(() => true, () => false);

  /** A file's bytes, or undefined if there is none. */
  async function read(path) {
    return await exists(path) ? bytesOf(await contents.get(path, { content: true })) : undefined;
  }

  async function makeFolder(path) {
    if (!path || await exists(path)) return;
    await makeFolder(folderOf(path));
    const made = await contents.newUntitled({ path: folderOf(path), type: "directory" });
    await contents.rename(made.path, path);
  }

  async function write(path, bytes) {
    await makeFolder(folderOf(path));
    await contents.save(path, { path, name: path.split("/").at(-1), ...modelOf(path, bytes) });
    await documents().find((each) => each.path === path && !each.model.dirty)?.revert();
  }

  /** For "a.txt", write the first of "a-1.txt", "a-2.txt", ... that does not exist yet. */
  async function writeNumbered(path, bytes) {
    for (let number = 1;; number++) {
      const numbered = path.replace(/(\.[^./]*)?$/, `-${number}$&`);
      const there = await read(numbered);
      if (!there) await write(numbered, bytes);
      if (!there || sameWork(path, there, bytes)) return numbered;
    }
  }

  /** The site's own copy of a file, or undefined if it has none. */
  async function handedOut(path) {
    const reply = await fetch(
      new URL(path.split("/").map(encodeURIComponent).join("/"), HANDED_OUT),
    );
    return reply.ok ? new Uint8Array(await reply.arrayBuffer()) : undefined;
  }

  const documents = () => [...app.shell.widgets("main")].flatMap((each) => each.context ?? []);

  async function saveAll() {
    const changed = documents().filter((each) => each.isReady && each.model.dirty);
    await Promise.all([...new Set(changed)].map((each) => each.save()));
  }

  const remove = (path) => contents.delete(path);
  return { list, read, write, writeNumbered, remove, handedOut, saveAll };
}

function modelOf(path, bytes) {
  try {
    const text = toText(bytes);
    if (isNotebook(path)) return { type: "notebook", format: "json", content: JSON.parse(text) };
    return { type: "file", format: "text", content: text };
  } catch {
    return { type: "file", format: "base64", content: toBase64(bytes) };
  }
}
